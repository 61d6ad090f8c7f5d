package server

import (
	"slices"
	"time"

	"devcontrolbot/internal/arena/engine"
	"devcontrolbot/internal/arena/wire"
	"devcontrolbot/internal/protocol"
)

// match is the game being hosted, from its invitation on.
type match struct {
	setup    protocol.GameSetup
	seats    []*seat
	game     *engine.Game // nil until the bots are ready
	earliest time.Time    // for the next turn, by the TPS
	due      time.Time    // when waiting for bots ends
	paused   bool
	stepping bool // pause after every turn
}

type seat struct {
	*peer
	who      protocol.Participant
	ready    bool
	intent   protocol.Intent // merged from this turn's frames
	fresh    bool            // the intent holds something
	answered bool
}

func micros(count int) time.Duration { return time.Duration(count) * time.Microsecond }

func (m *match) participants() []protocol.Participant {
	participants := make([]protocol.Participant, len(m.seats))
	for i, seat := range m.seats {
		participants[i] = seat.who
	}
	return participants
}

// awaits reports whether a seat has yet to say that it is ready, or to answer its tick.
func (m *match) awaits(i int) bool {
	if m.game == nil {
		return !m.seats[i].gone && !m.seats[i].ready
	}
	return !m.seats[i].gone && !m.seats[i].answered && m.game.Alive(i)
}

// nextStep is when the match may move on.
func (m *match) nextStep() time.Time {
	for i := range m.seats {
		if m.awaits(i) {
			return m.due
		}
	}
	return m.earliest
}

// schedule keeps to the TPS on average, but never hurries to make up for a slow turn, nor waits to
// make up for single steps.
func (m *match) schedule(tps int) {
	var period time.Duration
	if tps > 0 {
		period = time.Second / time.Duration(tps)
	}
	now := time.Now()
	late := min(max(now.Sub(m.earliest), 0), period)
	m.earliest = now.Add(period - late)
	m.due = m.earliest.Add(micros(m.setup.TurnTimeoutMicros))
}

// advance moves the match on if it is time, and sets the timer for when it will be. It is safe to
// call at any moment.
func (s *Server) advance() {
	m := s.match
	switch {
	case m == nil:
		return
	case !slices.ContainsFunc(m.seats, func(seat *seat) bool { return !seat.gone }):
		s.abort()
	case m.paused || time.Now().Before(m.nextStep()):
	case m.game == nil:
		s.begin()
	default:
		s.playTurn()
	}
	if s.match != nil && !m.paused {
		s.timer.Reset(time.Until(m.nextStep()))
	}
}

// begin starts the game with the bots that are ready.
func (s *Server) begin() {
	m := s.match
	invited := len(m.seats)
	m.seats = slices.DeleteFunc(m.seats, func(seat *seat) bool { return !seat.ready })
	if ready := len(m.seats); ready < invited && ready < max(m.setup.MinParticipants, 1) {
		s.Log.Warn("too few bots were ready", "ready", ready, "invited", invited)
		s.abort()
		return
	}
	m.game = engine.New(m.setup, m.participants(), engine.Seeded(s.Seed))
	s.Log.Info("game started", "bots", len(m.seats), "rounds", m.setup.Rounds, "seed", s.Seed)
	s.Seed++
	s.broadcast(wire.Encode(&protocol.ObserverGameStarted{Type: protocol.KindObserverGameStarted, Setup: m.setup, Participants: m.participants()}))
	s.playTurn()
	if s.TPS == 0 {
		s.pause("pause")
	}
}

func (s *Server) playTurn() {
	m := s.match
	view := m.game.View()
	for i, seat := range m.seats {
		if seat.fresh {
			m.game.Submit(i, &seat.intent)
		} else if m.awaits(i) && !m.game.RoundOver() {
			seat.send(wire.Encode(&protocol.Progress{Type: protocol.KindSkippedTurn, TurnNumber: view.TurnNumber}))
		}
		seat.intent, seat.fresh, seat.answered = protocol.EmptyIntent(), false, false
		m.game.SetDebugging(i, seat.debugging)
	}
	m.game.Step()
	s.publishTurn()
	if m.game.RoundOver() {
		s.publishStandings(m.game.RoundEnded())
	}
	m.schedule(s.TPS)
	if m.game.Over() {
		s.publishStandings(m.game.GameEnded())
		s.Log.Info("game ended")
		s.match = nil
	} else if m.stepping {
		m.paused = false
		s.pause("debug_step")
	}
}

func (s *Server) publishTurn() {
	m := s.match
	view := m.game.View()
	if view.TurnNumber == 1 {
		frame := wire.Encode(&protocol.Progress{Type: protocol.KindRoundStarted, RoundNumber: view.RoundNumber})
		s.broadcast(frame)
		for _, seat := range m.seats {
			seat.send(frame)
		}
	}
	for i, seat := range m.seats {
		if tick := m.game.Tick(i); tick != nil {
			seat.send(wire.Encode(tick))
		}
	}
	s.broadcast(wire.Encode(view))
}

func (s *Server) publishStandings(standings *protocol.Standings) {
	for i, seat := range s.match.seats {
		seat.send(wire.Encode(s.match.game.ForSeat(i, standings)))
	}
	s.broadcast(wire.Encode(standings))
}
