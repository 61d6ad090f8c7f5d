package movement

import (
	"cmp"
	"slices"

	"devcontrolbot/internal/fight/wave"
	"devcontrolbot/internal/fight/world"
	"devcontrolbot/internal/physics"
	"devcontrolbot/internal/protocol"
)

// threats follows the enemies' bullets, and learns from them how each enemy aims.
type threats struct {
	world    *world.World
	models   map[int]*aimModel // by enemy id
	inFlight []*threat
	series   wave.Series    // the waves that a lone enemy's gun learns from
	loaded   physics.Flight // the bullet that our gun is about to fire, if it has a speed
	changed  bool           // since the last plan was made
}

func newThreats(w *world.World) *threats { return &threats{world: w, models: map[int]*aimModel{}} }

func (t *threats) model(enemy *world.Track) *aimModel {
	if t.models[enemy.ID] == nil {
		t.models[enemy.ID] = newAimModel()
	}
	return t.models[enemy.ID]
}

func (t *threats) startRound() { t.inFlight, t.series, t.loaded = nil, wave.Series{}, physics.Flight{} }

func (t *threats) observe() {
	w := t.world
	for _, shot := range w.Shots {
		t.add(shot)
	}
	if enemy := w.Duel(); enemy != nil {
		t.series.Imagine(w.Arena, enemy.Step(w.Turn-1), w.Turn-1, enemy.Power(), &w.Me)
		t.series.Follow(t.model(enemy).learner.SawVisit)
	}
	for i := range w.Events {
		switch event := &w.Events[i]; {
		case event.Type == protocol.KindBulletHitBot && event.VictimID == w.Me.ID:
			t.identify(&event.Bullet, true)
		case event.Type == protocol.KindBulletHitBullet:
			t.identify(&event.HitBullet, false)
		}
	}
	t.inFlight = slices.DeleteFunc(t.inFlight, func(threat *threat) bool {
		threat.castShadows(w, t.loaded)
		passed := threat.Follow()
		if passed && threat.inDuel {
			t.model(threat.shooter).sawNothing(threat.guesses, threat.cleared.With(threat.Swept))
			threat.shooter.Theirs.Count(threat.Distance, threat.Power, false)
		}
		return passed
	})
	t.loaded = physics.Flight{}
}

// firstToArrive returns up to a number of threats, in the order in which they reach us.
func (t *threats) firstToArrive(most int) []*threat {
	w := t.world
	slices.SortStableFunc(t.inFlight, func(a, b *threat) int {
		return cmp.Compare(a.turnsTo(w.Turn, w.Me.Point), b.turnsTo(w.Turn, w.Me.Point))
	})
	return t.inFlight[:min(len(t.inFlight), most)]
}

func (t *threats) add(shot world.Shot) {
	w, model := t.world, t.model(shot.Shooter)
	threat := &threat{
		Pursuit: t.series.Next(w.Arena, shot.Shooter.Step(shot.Launch), shot.Launch, shot.Power, &w.Me),
		shooter: shot.Shooter,
		inDuel:  w.Duel() != nil,
	}
	if threat.inDuel {
		t.series.Fire(&threat.Pursuit)
	}
	threat.guesses = model.guess(&threat.Pursuit)
	threat.density = model.mix(threat.guesses)
	t.inFlight, t.changed = append(t.inFlight, threat), true
}

// identify finds the wave of a bullet that we have met, and learns from it.
func (t *threats) identify(bullet *protocol.Bullet, hitUs bool) {
	// In a melee the launch is a guess, which can be off by the time between two scans.
	const turnsSlack = 8.0
	best, bestMismatch := -1, turnsSlack
	for i, threat := range t.inFlight {
		if mismatch := threat.Mismatch(t.world.Turn, bullet); threat.shooter.ID == bullet.OwnerID && mismatch < bestMismatch {
			best, bestMismatch = i, mismatch
		}
	}
	if best < 0 {
		return
	}
	threat := t.inFlight[best]
	t.inFlight, t.changed = slices.Delete(t.inFlight, best, best+1), true
	model := t.model(threat.shooter)
	model.sawBullet(&threat.Pursuit, threat.guesses, threat.OffsetOf(bullet.Direction))
	if threat.inDuel {
		threat.shooter.Theirs.Count(threat.Distance, threat.Power, hitUs)
	}
	for _, other := range t.inFlight {
		if other.shooter == threat.shooter {
			model.revise(&other.Pursuit, other.guesses)
			other.density = model.mix(other.guesses)
		}
	}
}
