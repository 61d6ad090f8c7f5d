package world_test

import (
	"math"
	"slices"
	"testing"

	"devcontrolbot/internal/fight/world/worldtest"
	"devcontrolbot/internal/physics"
	"devcontrolbot/internal/protocol"
)

const me, enemyID = worldtest.MyID, worldtest.MyID + 1

func TestShotsAreInferredFromUnexplainedLossesAlone(t *testing.T) {
	type scene = *worldtest.Scene
	type tank = *worldtest.Tank
	// Each cause plays up to the tick before the scan that shows its loss, and returns that tick's events.
	causes := map[string]func(scene, tank) []protocol.Event{
		"nothing": func(scene, tank) []protocol.Event { return nil },
		"our hit": func(s scene, enemy tank) []protocol.Event {
			s.Tick(worldtest.Hit(enemyID, protocol.Bullet{OwnerID: me, Power: 0.5}))
			enemy.Energy -= 2
			return nil
		},
		"its hit": func(s scene, enemy tank) []protocol.Event {
			s.Tick(worldtest.Hit(me, protocol.Bullet{OwnerID: enemyID, Power: 1}))
			enemy.Energy += 3
			return nil
		},
		"a ram": func(_ scene, enemy tank) []protocol.Event {
			enemy.Energy -= physics.RamDamage
			return []protocol.Event{{Type: protocol.KindBotHitBot, VictimID: enemyID}}
		},
		"a wall": func(s scene, enemy tank) []protocol.Event {
			enemy.Y, enemy.Speed = 978, 8
			s.Tick()
			enemy.Y, enemy.Speed = 982, 0
			enemy.Energy -= 3
			return nil
		},
		"inactivity": func(s scene, enemy tank) []protocol.Event {
			s.Mine.Energy -= physics.InactivityDamage
			s.Tick()
			enemy.Energy -= physics.InactivityDamage
			return nil
		},
	}
	for name, cause := range causes {
		for _, power := range []float64{0, 0.1, 1.7, 3} {
			enemy := worldtest.At(500, 900)
			s := worldtest.New(worldtest.At(500, 100), enemy)
			s.Wait(40)
			events := cause(s, enemy)
			enemy.Energy -= power
			s.Tick(events...)
			switch {
			case power == 0 && len(s.Shots) == 0:
			case power > 0 && len(s.Shots) == 1 && math.Abs(s.Shots[0].Power-power) < 1e-9 && s.Shots[0].Launch == s.Turn-1:
			default:
				t.Errorf("%s and a shot of %v in turn %d: inferred %+v", name, power, s.Turn, s.Shots)
			}
		}
	}
}

func TestInAMeleeALossFromAHotGunIsNoShot(t *testing.T) {
	enemy := worldtest.At(500, 900)
	s := worldtest.New(worldtest.At(500, 100), enemy, worldtest.At(100, 100))
	s.Wait(40)
	for _, want := range []int{1, 0} {
		enemy.Energy -= 2
		if s.Tick(); len(s.Shots) != want {
			t.Errorf("turn %d: inferred %d shots, want %d", s.Turn, len(s.Shots), want)
		}
	}
}

func TestTheDeadAreDroppedOnceTheLivingAreAccountedFor(t *testing.T) {
	first, second, friend := worldtest.At(100, 900), worldtest.At(900, 900), worldtest.At(900, 100)
	s := worldtest.New(worldtest.At(100, 100), first, second, friend)
	s.Game.TeammateIDs = []int{4}
	expect := func(when string, want ...int) {
		t.Helper()
		var got []int
		for _, enemy := range s.Enemies {
			got = append(got, enemy.ID)
		}
		if !slices.Equal(got, want) || len(s.Teammates) != 1 {
			t.Errorf("%s: enemies %v and %d teammates, want %v and 1", when, got, len(s.Teammates), want)
		}
	}
	s.Tick()
	expect("at first", 2, 3)
	first.Energy, second.Hidden = -1, true
	s.Wait(3)
	expect("while it could be either", 2, 3)
	second.Hidden = false
	s.Tick()
	expect("once the survivor is seen", 3)
	second.Hidden = true
	s.Wait(17)
	expect("when it is long unseen")
}

func TestTurnsBetweenScansAreFilledIn(t *testing.T) {
	enemy := worldtest.At(500, 500)
	s := worldtest.New(worldtest.At(100, 100), enemy)
	s.Tick()
	enemy.Hidden = true
	s.Wait(3)
	enemy.Hidden, enemy.Y = false, 532
	s.Tick()
	for turn, want := range map[int]float64{-5: 500, 1: 500, 2: 508, 4: 524, 5: 532, 9: 532} {
		if got := s.Track(enemyID).At(turn).Y; got != want {
			t.Errorf("turn %d: y = %v, want %v", turn, got, want)
		}
	}
}

func TestATankThatStopsHasStillMovedUntilTheNextRound(t *testing.T) {
	enemy := worldtest.At(500, 500)
	s := worldtest.New(worldtest.At(100, 100), enemy)
	expect := func(when string, speed float64, want bool) {
		t.Helper()
		enemy.Speed = speed
		s.Tick()
		if got := s.Track(enemyID).Moved; got != want {
			t.Errorf("%s: Moved = %v", when, got)
		}
	}
	expect("at the start", 0, false)
	expect("reversing", -1, true)
	expect("after it stopped", 0, true)
	s.StartRound()
	expect("in the next round", 0, false)
}
