package battle

import (
	"slices"
	"time"

	"devcontrolbot/internal/arena/spy"
	"devcontrolbot/internal/protocol"
)

// scorer is the watcher that fills a battle's ledger.
type scorer struct {
	ledger   *ledger
	onRound  func()
	sessions []string // by contender

	participants []*protocol.Participant // by contender; nil for one that is not in the game
	spy          *spy.Spy
	totals       []int // by contender, after the last round
	allTotals    int
	started      time.Time
}

func (s *scorer) isStranger(participant protocol.Participant) bool {
	return !slices.Contains(s.sessions, participant.SessionID)
}

func (s *scorer) GameStarted(game *protocol.ObserverGameStarted) {
	s.participants, s.totals = make([]*protocol.Participant, len(s.sessions)), make([]int, len(s.sessions))
	for _, participant := range game.Participants {
		s.participants[slices.Index(s.sessions, participant.SessionID)] = &participant
	}
	s.spy, s.started = spy.New(game.Participants), time.Now()
}

func (s *scorer) Tick(tick *protocol.ObserverTick) {
	s.ledger.turns++
	s.spy.Tick(tick)
}

// RoundEnded gives each member of a team the score of the team, which is all that servers tell.
func (s *scorer) RoundEnded(standings *protocol.Standings) {
	all := 0
	for _, row := range standings.Results {
		all += row.TotalScore
	}
	earnedByAll := all - s.allTotals
	s.allTotals = all
	for i, participant := range s.participants {
		total := s.totals[i]
		if participant != nil {
			own := participant.Standing()
			if row := slices.IndexFunc(standings.Results, func(row protocol.Standing) bool { return row.ID == own.ID && row.IsTeam == own.IsTeam }); row >= 0 {
				total = standings.Results[row].TotalScore
			}
		}
		s.ledger.bots[i].share.add(newShare(total-s.totals[i], earnedByAll))
		s.totals[i] = total
	}
	if s.onRound != nil {
		s.onRound()
	}
}

func (s *scorer) GameEnded(*protocol.Standings) {
	s.ledger.elapsed = time.Since(s.started)
	for i, participant := range s.participants {
		if participant != nil {
			s.ledger.bots[i].tally = *s.spy.Tally(participant.ID)
		}
	}
}
