package movement

import (
	"math"
	"testing"

	"devcontrolbot/internal/fight/world/worldtest"
	"devcontrolbot/internal/physics"
)

func TestRiskLeavesACrowd(t *testing.T) {
	s := worldtest.New(worldtest.At(500, 500), worldtest.At(400, 400), worldtest.At(600, 400), worldtest.At(500, 300))
	drive(t, s, NewRisk(s.World, seeded()), 100)
	if gap := s.Me.Distance(s.Nearest().Point); gap < 350 {
		t.Errorf("it is %.0f from the nearest", gap)
	}
}

func TestRiskDodgesHeadOnShotsInAMelee(t *testing.T) {
	d := newDuel(worldtest.At(50, 950))
	r, hits := NewRisk(d.World, seeded()), 0
	drive(t, d.Scene, r, 30)
	for range 30 {
		if d.shoot(t, r, 0) {
			hits++
		}
	}
	if hits > 1 {
		t.Errorf("%d of 30 hit", hits)
	}
}

func TestRiskSurfsOnceTheMeleesBulletsHavePassed(t *testing.T) {
	bystander := worldtest.At(50, 950)
	d := newDuel(bystander)
	r := NewRisk(d.World, seeded())
	drive(t, d.Scene, r, 30)
	d.enemy.Energy -= 2
	drive(t, d.Scene, r, 1)
	bystander.Energy = -1
	drive(t, d.Scene, r, 5)
	dodging := r.inMelee()
	drive(t, d.Scene, r, 100)
	if !dodging || r.inMelee() {
		t.Errorf("in the melee with a bullet on its way: %v; after it: %v", dodging, r.inMelee())
	}
}

func TestADroidThatIsToldNothingKeepsMoving(t *testing.T) {
	enemy := worldtest.At(900, 900)
	enemy.Hidden = true
	s := worldtest.New(worldtest.At(500, 500), enemy)
	s.Droid = true
	r, moved := NewRisk(s.World, seeded()), 0.0
	r.StartRound()
	s.Parts = []func(){r.Observe}
	for range 60 {
		s.Tick()
		s.Arena.Step(&s.Mine.Tank, r.Drive())
		moved += math.Abs(s.Mine.Speed)
	}
	if moved < 200 {
		t.Errorf("it moved %.0f in 60 turns", moved)
	}
}

func TestRiskSearchesEveryCornerOfALargeArena(t *testing.T) {
	for _, corner := range []physics.Point{{X: 20, Y: 20}, {X: 3480, Y: 20}, {X: 20, Y: 3480}, {X: 3480, Y: 3480}} {
		enemy := worldtest.At(corner.X, corner.Y)
		s := worldtest.New(worldtest.At(1500, 1500), enemy)
		s.Arena, s.Game.Setup.MaxInactivityTurns = physics.Arena{Width: 3500, Height: 3500}, 450
		r := NewRisk(s.World, seeded())
		for len(s.Enemies) == 0 && s.Turn < 1400 {
			enemy.Hidden = !physics.InRadarRange(s.Mine.Point, corner)
			if s.Turn > 450 {
				s.Mine.Energy -= physics.InactivityDamage
			}
			drive(t, s, r, 1)
		}
		if len(s.Enemies) == 0 {
			t.Errorf("it never found the enemy at %v", corner)
		}
	}
}

func TestRiskDrivesRoundATankInItsWay(t *testing.T) {
	for aside := -30.0; aside <= 30; aside += 10 {
		mate := worldtest.At(500+aside, 540)
		s := worldtest.New(worldtest.At(500, 500), mate, worldtest.At(400, 400), worldtest.At(600, 400))
		s.Game.TeammateIDs = []int{worldtest.MyID + 1}
		r := NewRisk(s.World, seeded())
		for range 40 {
			if drive(t, s, r, 1); physics.Collide(s.Mine.Point, mate.Point) {
				t.Fatalf("it ran into a teammate %v aside, in turn %d", aside, s.Turn)
			}
		}
	}
}
