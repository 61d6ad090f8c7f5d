package gun

import (
	"math"
	"slices"

	"devcontrolbot/internal/draw"
	"devcontrolbot/internal/fight/learn"
	"devcontrolbot/internal/fight/wave"
	"devcontrolbot/internal/fight/world"
	"devcontrolbot/internal/physics"
	"devcontrolbot/internal/protocol"
)

const (
	// leadMemory is the weight of one shot in the lead that the gun keeps while it cools.
	leadMemory = 0.2
	// holdTurns is how long a gun that held its fire waits before it looks for a shot again.
	holdTurns = 4
	// longestSilence is the most turns without a shot. Only shots tell whether firing has come to pay.
	longestSilence = 60
	// scatter is how far each shot strays, at most, in half-widths of the target. A bullet whose
	// direction can be foreseen exactly is easily shot down.
	scatter = 0.25
)

// aimer is a way to aim at one enemy.
type aimer interface {
	// aim returns the offset that is likeliest to hit. It may also fill in the shot's odds.
	aim(s *shot) float64
	// learn is told of every wave, fired or not, once it has passed the enemy.
	learn(p *wave.Pursuit)
}

// shot is a wave that the gun has aimed on.
type shot struct {
	wave.Pursuit
	odds     *learn.Prediction // where the enemy will be, if the aimer can tell
	best     float64           // the aimer's offset
	offset   float64           // as fired
	shotDown bool
}

// duel is the gun's fight with one enemy, for a game.
type duel struct {
	world   *world.World
	enemy   *world.Track
	aimer   aimer
	learner *learn.Learner // the aimer's, if it gives odds
	record  record
	lead    float64 // the usual offset of a shot
	stray   float64 // from 0 to 1, and new for each shot

	series    wave.Series
	shots     []*shot
	loaded    *shot   // for the next tick, if any
	power     float64 // of the last shot
	lastFired int
	heldUntil int
}

func newDuel(w *world.World, enemy *world.Track, aimer aimer) *duel {
	d := &duel{world: w, enemy: enemy, aimer: aimer, record: newRecord(enemy), power: physics.MaxPower}
	if n, ok := aimer.(*nearest); ok {
		d.learner = n.Learner
	}
	return d
}

func (d *duel) startRound() {
	d.series, d.shots, d.loaded = wave.Series{}, nil, nil
	d.heldUntil, d.lastFired = 0, 0
	d.record.endRound()
}

func (d *duel) observe() {
	w := d.world
	d.record.observe(w, d.enemy)
	for i := range w.Events {
		switch event := &w.Events[i]; {
		case event.Type == protocol.KindBulletHitBot && event.VictimID == d.enemy.ID:
			d.revealed(&event.Bullet, false)
		case event.Type == protocol.KindBulletHitBullet:
			d.revealed(&event.Bullet, true)
		}
	}
	d.series.Follow(d.aimer.learn)
	d.shots = slices.DeleteFunc(d.shots, func(s *shot) bool {
		passed := s.Follow()
		if passed && !s.Swept.IsEmpty() {
			d.record.count(s)
			if s.odds != nil {
				d.learner.Learn(s.odds, new(s.odds.Within(s.Swept)))
			}
		}
		return passed
	})
}

// revealed takes note of a bullet of ours that the enemy has met, and will have learned from.
func (d *duel) revealed(bullet *protocol.Bullet, shotDown bool) {
	const turnsSlack = 0.5
	for _, s := range d.shots {
		if s.Mismatch(d.world.Turn, bullet) < turnsSlack {
			s.shotDown = shotDown
			if s.odds != nil {
				d.learner.SawBullet(&s.Pursuit, s.offset)
			}
		}
	}
}

// launch starts the wave of the newest tick.
func (d *duel) launch(fired bool) {
	w, s := d.world, d.loaded
	d.loaded = nil
	if s != nil && fired {
		d.series.Fire(&s.Pursuit)
		d.shots = append(d.shots, s)
		d.lead += leadMemory * (s.best - d.lead)
		d.power, d.lastFired = s.Power, w.Turn
		return
	}
	d.series.Imagine(w.Arena, w.Me.Step(w.Turn), w.Turn, d.power, d.enemy)
}

// aim chooses the shot that leaves a point in the next tick. While the gun cools, it only keeps the
// usual lead, from which one turn's swing reaches most offsets.
func (d *duel) aim(from physics.Point, wait int, cover Cover) aimed {
	w := d.world
	bearing := from.Bearing(d.enemy.Point)
	waiting := aimed{direction: bearing + wave.Way(bearing, &d.enemy.Moment)*d.lead}
	if wait > 1 || w.Turn < d.heldUntil || affordable(physics.MinPower, w.Me.Energy) == 0 {
		return waiting
	}
	outlook := newOutlook(w, d.enemy, &d.record, from.Distance(d.enemy.Point))
	s := d.prepare(from, outlook.bestPower())
	if s.odds != nil {
		s = d.weighOptions(s, &outlook, cover)
	}
	if s == nil {
		d.heldUntil = w.Turn + holdTurns
		return waiting
	}
	d.loaded = s
	return aimed{w.Turn + 1, s.Direction(s.offset), s.Power}
}

// prepare aims a shot of a power.
func (d *duel) prepare(from physics.Point, power float64) *shot {
	w := d.world
	s := &shot{Pursuit: d.series.Next(w.Arena, physics.Segment{From: w.Me.Point, To: from}, w.Turn+1, power, d.enemy)}
	// A tank that is disabled, or has yet to move, is fired at head-on.
	if d.enemy.Moved && physics.Enabled(d.enemy.Energy) {
		s.best = d.aimer.aim(s)
	}
	d.stray = math.Mod(d.stray+math.Phi, 1) // the golden ratio never repeats, and spreads evenly
	s.offset = s.best + (2*d.stray-1)*scatter*physics.HalfWidth(s.Distance)
	return s
}

func (d *duel) draw(canvas *draw.Canvas) {
	for _, s := range d.shots {
		_, far := s.Radii(d.world.Turn)
		canvas.Circle(s.Origin, far, draw.Grey)
	}
}
