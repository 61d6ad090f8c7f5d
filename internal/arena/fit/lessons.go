package fit

import (
	"slices"

	"devcontrolbot/internal/fight/wave"
	"devcontrolbot/internal/fight/world"
	"devcontrolbot/internal/protocol"
)

// Lessons are all that a learner is told about one shooter's waves in a game, in order.
type Lessons []lesson

type lesson struct {
	kind  lessonKind
	visit *wave.Pursuit
	shot  *shot
}

type lessonKind int

const (
	visited  lessonKind = iota // a wave, real or imagined, passed the target
	fired                      // a shot left
	revealed                   // the target met its bullet
	passed                     // its wave passed the target
)

// shot is a real wave, with what only an observer knows of it.
type shot struct {
	wave.Pursuit
	bulletID int
	offset   float64
	seen     bool       // by the target
	cleared  wave.Spans // the offsets at which the target's bullets would have met it
	finished bool       // before the round ended
}

// shooter collects the lessons in one tank's shots at the other.
type shooter struct {
	world   *world.World // of which only its own tank and bullets are known
	lessons Lessons
	series  wave.Series
	shots   []*shot
	power   float64 // of its last shot
}

func (s *shooter) startRound() {
	s.world.StartRound()
	s.series, s.shots = wave.Series{}, nil
}

// see tells the shooter's world of its own tank and bullets.
func (s *shooter) see(tick *protocol.ObserverTick) {
	own := protocol.Tick{RoundNumber: tick.RoundNumber, TurnNumber: tick.TurnNumber}
	for _, bot := range tick.Bots {
		if bot.ID == s.world.Me.ID {
			own.BotState = bot.BotState
		}
	}
	for _, bullet := range tick.Bullets {
		if bullet.OwnerID == s.world.Me.ID {
			own.Bullets = append(own.Bullets, bullet)
		}
	}
	s.world.Observe(&own)
}

// follow takes the lessons from a tick that both worlds have seen.
func (s *shooter) follow(events []protocol.Event, target *world.World) {
	w := s.world
	launch := w.Turn - 1
	for i := range events {
		switch event := &events[i]; event.Type {
		case protocol.KindBulletFired:
			if event.Bullet.OwnerID == w.Me.ID {
				s.fire(&event.Bullet, launch, &target.Me)
			}
		case protocol.KindBulletHitBot:
			s.reveal(event.Bullet.ID)
		case protocol.KindBulletHitBullet:
			s.reveal(event.Bullet.ID)
			s.reveal(event.HitBullet.ID)
		}
	}
	s.series.Imagine(w.Arena, w.Me.Step(launch), launch, s.power, &target.Me)
	s.series.Follow(func(p *wave.Pursuit) { s.lessons = append(s.lessons, lesson{kind: visited, visit: new(*p)}) })
	s.shots = slices.DeleteFunc(s.shots, func(shot *shot) bool {
		shot.cleared = shot.Cleared(shot.cleared, w.Turn, target.Bullets)
		over := shot.Follow()
		if over && !shot.Swept.IsEmpty() {
			shot.finished = true
			s.lessons = append(s.lessons, lesson{kind: passed, shot: shot})
		}
		return over
	})
}

func (s *shooter) fire(bullet *protocol.Bullet, launch int, target *world.Track) {
	w := s.world
	shot := &shot{Pursuit: s.series.Next(w.Arena, w.Me.Step(launch), launch, bullet.Power, target), bulletID: bullet.ID}
	shot.offset, s.power = shot.OffsetOf(bullet.Direction), bullet.Power
	s.series.Fire(&shot.Pursuit)
	s.shots, s.lessons = append(s.shots, shot), append(s.lessons, lesson{kind: fired, shot: shot})
}

func (s *shooter) reveal(bulletID int) {
	for _, shot := range s.shots {
		if shot.bulletID == bulletID && !shot.seen {
			shot.seen = true
			s.lessons = append(s.lessons, lesson{kind: revealed, shot: shot})
		}
	}
}
