package wave

import (
	"math"

	"devcontrolbot/internal/fight/knn"
	"devcontrolbot/internal/fight/world"
	"devcontrolbot/internal/physics"
	"devcontrolbot/internal/protocol"
)

// Pursuit is a wave being followed until it has passed its target.
type Pursuit struct {
	Wave
	Target    *world.Track
	Situation knn.Features
	Aims      [formulas]float64 // the offset of each Formula, on a real wave
	Parallax  float64           // the offset of the bearing that the shooter saw as it aimed, a step before the origin
	Real      bool              // a bullet was fired
	Swept     Span              // the offsets that would have hit so far
	followed  int               // the last turn that Swept includes
}

// Follow catches up with what is known of the target, and reports whether the wave has passed it.
func (p *Pursuit) Follow() bool {
	for p.followed < p.Target.SeenAt {
		p.followed++
		at := p.Target.At(p.followed).Point
		if p.Passed(p.followed, at) {
			return true
		}
		p.Swept = p.Swept.Join(p.Covered(p.followed, at))
	}
	return false
}

// Mismatch is the turns by which a bullet, as shown in a turn, is ahead of the wave or behind it. It
// is infinite for a bullet of another power.
func (w *Wave) Mismatch(turn int, bullet *protocol.Bullet) float64 {
	const powerSlack = 0.05
	if math.Abs(w.Power-bullet.Power) > powerSlack {
		return math.Inf(1)
	}
	near, _ := w.Radii(turn)
	return math.Abs(w.Origin.Distance(bullet.Point)-near) / w.Speed
}

// Cleared adds to some spans the offsets that the target's bullets, as shown in a turn, swept in it.
func (w *Wave) Cleared(spans Spans, turn int, bullets []protocol.Bullet) Spans {
	for _, bullet := range bullets {
		spans = spans.With(w.Shadow(turn, physics.Fire(bullet.Point, bullet.Direction, bullet.Power).Stretch(0)))
	}
	return spans
}

// imagineEvery is the turns between imagined waves. Those of neighbouring turns teach much the same.
const imagineEvery = 3

// Series is one shooter's waves at one target, in one round. Between the real ones it holds imagined
// ones, which show a target's habits just as well.
type Series struct {
	inFlight   []Pursuit
	lastLaunch int
	lastShot   int // 0 until the round's first
}

// Next returns the wave that would leave the end of the shooter's step at a tick, described as a real one.
func (s *Series) Next(arena physics.Arena, step physics.Segment, launch int, power float64, target *world.Track) Pursuit {
	p := s.pursue(arena, step, launch, power, target)
	p.Real = true
	p.applyFormulas(arena)
	return p
}

func (s *Series) pursue(arena physics.Arena, step physics.Segment, launch int, power float64, target *world.Track) Pursuit {
	p := Pursuit{Wave: New(arena, step.To, launch, power, target), Target: target, Swept: Empty, followed: launch}
	p.Parallax = p.OffsetOf(step.From.Bearing(target.At(launch - 1).Point))
	p.describe(arena)
	p.placeAmong(s.inFlight)
	return p
}

// Fire adds a wave that Next returned.
func (s *Series) Fire(p *Pursuit) {
	s.inFlight = append(s.inFlight, *p)
	s.lastLaunch, s.lastShot = p.Launch, p.Launch
}

// Imagine adds a wave without a bullet, if it is time for one. It adds none while the shooter holds
// its fire, since a target that is left in peace moves in other ways.
func (s *Series) Imagine(arena physics.Arena, step physics.Segment, launch int, power float64, target *world.Track) {
	holding := s.lastShot > 0 && launch > s.lastShot+slowestReload
	if launch >= s.lastLaunch+imagineEvery && !holding {
		p := s.pursue(arena, step, launch, power, target)
		p.Situation[Imagined] = 1
		s.inFlight, s.lastLaunch = append(s.inFlight, p), launch
	}
}

// Follow moves the waves on, and hands over those that have passed through their target.
func (s *Series) Follow(passed func(*Pursuit)) {
	kept := 0
	for i := range s.inFlight {
		switch p := &s.inFlight[i]; {
		case !p.Follow():
			if kept < i {
				s.inFlight[kept] = *p
			}
			kept++
		case !p.Swept.IsEmpty():
			passed(p)
		}
	}
	s.inFlight = s.inFlight[:kept]
}

// Option is a bullet that a gun could fire in the next tick.
type Option struct {
	physics.Flight         // of speed 0 to hold fire
	Worth          float64 // as the damage to us that it makes up for
}
