package movement

import (
	"cmp"
	"math"
	"slices"

	"devcontrolbot/internal/draw"
	"devcontrolbot/internal/physics"
	"devcontrolbot/internal/protocol"
	"devcontrolbot/internal/wave"
	"devcontrolbot/internal/world"
)

// threat is an enemy's bullet in flight.
type threat struct {
	wave.Pursuit
	shooter  *world.Track
	inDuel   bool // so it was aimed at us, and we know its timing
	theories *theories
	density  wave.Density
	cleared  wave.Spans // offsets that our bullets have swept without meeting it
	shadows  wave.Spans // those, and the offsets that they are going to sweep
}

// danger is the chance that the bullet is within a span, and gets there.
func (t *threat) danger(span wave.Span) float64 {
	chance := t.density.Mass(span)
	for _, shadow := range t.shadows {
		chance -= t.density.Mass(span.Overlap(shadow))
	}
	return chance
}

// cost is the damage that we expect from sweeping a span on our way to a
// point. What we have swept already is known to be safe.
func (t *threat) cost(swept wave.Span, end physics.Point) float64 {
	if swept.IsEmpty() && t.Swept.IsEmpty() { // it has yet to arrive
		swept = wave.Around(t.Offset(end), physics.HalfWidth(t.Origin.Distance(end)))
	}
	return physics.BulletDamage(t.Power) * (t.danger(swept) - t.danger(swept.Overlap(t.Swept)))
}

func (t *threat) turnsTo(turn int, p physics.Point) float64 {
	near, _ := t.Radii(turn)
	return (t.Origin.Distance(p) - near) / t.Speed
}

// threats follows the enemies' bullets, and learns from them how each enemy aims.
type threats struct {
	world    *world.World
	marksmen map[int]*marksman // by enemy id
	round    int
	inFlight []*threat
	imagined []wave.Pursuit // one a turn in a duel, as an enemy's gun learns from
	changed  bool           // since the last plan was made
}

func newThreats(w *world.World) *threats { return &threats{world: w, marksmen: map[int]*marksman{}} }

func (t *threats) marksman(enemy *world.Track) *marksman {
	if t.marksmen[enemy.ID] == nil {
		t.marksmen[enemy.ID] = newMarksman()
	}
	return t.marksmen[enemy.ID]
}

func (t *threats) observe() {
	w := t.world
	if t.round != w.Round {
		t.round, t.inFlight, t.imagined = w.Round, nil, nil
	}
	for _, shot := range w.Shots {
		t.add(shot)
	}
	t.imagine()
	for i := range w.Events {
		switch event := &w.Events[i]; {
		case event.Type == protocol.KindBulletHitBot && event.VictimID == w.Me.ID:
			t.identify(&event.Bullet, true)
		case event.Type == protocol.KindBulletHitBullet:
			t.identify(&event.HitBullet, false)
		case event.Type == protocol.KindBulletFired:
			t.changed = true
		}
	}
	t.inFlight = slices.DeleteFunc(t.inFlight, func(threat *threat) bool {
		t.castShadows(threat)
		passed := threat.Follow()
		if passed && threat.inDuel {
			t.marksman(threat.shooter).sawNothing(threat.theories, threat.cleared.With(threat.Swept))
			threat.shooter.Theirs.Count(threat.Distance, threat.Power, false)
		}
		return passed
	})
}

// firstToArrive returns up to a number of threats, in the order in which they reach us.
func (t *threats) firstToArrive(most int) []*threat {
	w := t.world
	slices.SortStableFunc(t.inFlight, func(a, b *threat) int {
		return cmp.Compare(a.turnsTo(w.Turn, w.Me.Point), b.turnsTo(w.Turn, w.Me.Point))
	})
	return t.inFlight[:min(len(t.inFlight), most)]
}

func (t *threats) pursue(shooter *world.Track, launch int, power, phase float64) wave.Pursuit {
	w := t.world
	var earlier *wave.Wave
	if i := slices.IndexFunc(t.inFlight, func(threat *threat) bool { return !threat.Reached(launch-1, w.Me.At(launch-1).Point) }); i >= 0 {
		earlier = &t.inFlight[i].Wave
	}
	return wave.New(w.Arena, shooter.At(launch).Point, launch, power, &w.Me).Pursue(&w.Me, earlier, phase)
}

func (t *threats) add(shot world.Shot) {
	threat := &threat{Pursuit: t.pursue(shot.Shooter, shot.Launch, shot.Power, 0), shooter: shot.Shooter, inDuel: t.world.Duel() != nil}
	marksman := t.marksman(shot.Shooter)
	threat.theories = marksman.theorise(t.world.Arena, &threat.Pursuit)
	threat.density = marksman.mix(threat.theories)
	t.inFlight, t.changed = append(t.inFlight, threat), true
}

// imagine starts the wave that the enemy would have learned from a turn ago, and ends those that passed.
func (t *threats) imagine() {
	enemy := t.world.Duel()
	if enemy == nil {
		t.imagined = t.imagined[:0]
		return
	}
	phase := 1.0
	if len(t.world.Shots) > 0 {
		phase = 0
	}
	t.imagined = append(t.imagined, t.pursue(enemy, t.world.Turn-1, enemy.Power(), phase))
	kept := t.imagined[:0]
	for i := range t.imagined {
		if shot := &t.imagined[i]; shot.Follow() {
			t.marksman(enemy).sawVisit(shot)
		} else {
			kept = append(kept, *shot)
		}
	}
	t.imagined = kept
}

// identify finds the wave of a bullet that we have met, and learns from it.
func (t *threats) identify(bullet *protocol.Bullet, hitUs bool) {
	const powerSlack = 0.05
	// In a melee the launch is a guess, which can be off by the time between two scans.
	best, bestError := -1, 8*physics.BulletSpeed(bullet.Power)
	for i, threat := range t.inFlight {
		near, _ := threat.Radii(t.world.Turn)
		off := math.Abs(threat.Origin.Distance(bullet.Point) - near)
		if threat.shooter.ID == bullet.OwnerID && math.Abs(threat.Power-bullet.Power) < powerSlack && off < bestError {
			best, bestError = i, off
		}
	}
	if best < 0 {
		return
	}
	threat := t.inFlight[best]
	t.inFlight, t.changed = slices.Delete(t.inFlight, best, best+1), true
	marksman := t.marksman(threat.shooter)
	marksman.sawBullet(&threat.Pursuit, threat.theories, threat.OffsetOf(bullet.Direction))
	if threat.inDuel {
		threat.shooter.Theirs.Count(threat.Distance, threat.Power, hitUs)
	}
	for _, other := range t.inFlight {
		if other.shooter == threat.shooter {
			marksman.recallBullets(&other.Pursuit, other.theories)
			other.density = marksman.mix(other.theories)
		}
	}
}

// castShadows works out where our bullets in flight would stop the enemy's.
func (t *threats) castShadows(threat *threat) {
	if !threat.inDuel {
		return
	}
	w := t.world
	for _, bullet := range w.Bullets {
		threat.cleared = threat.cleared.With(threat.Shadow(w.Turn, physics.Fire(bullet.Point, bullet.Direction, bullet.Power).Stretch(0)))
	}
	threat.shadows = append(threat.shadows[:0], threat.cleared...)
	for _, bullet := range w.Bullets {
		threat.shadows = threat.shadows.With(t.shadowOf(threat, physics.Fire(bullet.Point, bullet.Direction, bullet.Power), w.Turn))
	}
}

// shadowOf is the offsets of a threat that a bullet, of age 0 at a tick, sweeps after that tick.
func (t *threats) shadowOf(threat *threat, flight physics.Flight, tick int) wave.Span {
	shadow := wave.Empty
	for age := 1; ; age++ {
		stretch := flight.Stretch(age)
		if near, _ := threat.Radii(tick + age); threat.Origin.Within(stretch.From, near) || !t.world.Arena.Holds(stretch.From, 0) {
			return shadow
		}
		if threat.Reached(tick+age, stretch.To) {
			shadow = shadow.Join(threat.Shadow(tick+age, stretch))
		}
	}
}

func (t *threats) draw(canvas *draw.Canvas) {
	for _, threat := range t.inFlight {
		_, far := threat.Radii(t.world.Turn)
		canvas.Circle(threat.Origin, far, draw.Red)
		at := func(offset, beyond float64) physics.Point {
			return threat.Origin.Project(threat.Direction(offset), far+beyond)
		}
		const tallest = 30.0
		peak := slices.Max(threat.density.Bins[:])
		for bin := 0; bin < wave.Bins; bin += 2 {
			offset := threat.density.Offset(bin)
			canvas.Line(at(offset, 0), at(offset, -tallest*threat.density.Bins[bin]/peak), draw.Red)
		}
		for _, shadow := range threat.shadows {
			canvas.Line(at(shadow.Low, 3), at(shadow.High, 3), draw.Green)
		}
	}
}
