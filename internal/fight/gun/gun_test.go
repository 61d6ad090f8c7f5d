package gun

import (
	"math"
	"testing"

	"devcontrolbot/internal/fight/learn"
	"devcontrolbot/internal/fight/wave"
	"devcontrolbot/internal/fight/world"
	"devcontrolbot/internal/fight/world/worldtest"
	"devcontrolbot/internal/physics"
	"devcontrolbot/internal/protocol"
)

var allGuns = map[string]func(*world.World) *Gun{"linear": NewLinear, "guessfactor": NewGuessFactor, "knn": NewNearest}

// firstShot turns the gun as the server would, while the other tanks hold their courses, until it
// fires. It returns a power of 0 if it never does.
func firstShot(s *worldtest.Scene, g *Gun) (flight physics.Flight, power float64) {
	s.Parts = []func(){g.Observe}
	for range 20 {
		for _, other := range s.Others {
			s.Arena.Step(&other.Tank, physics.Drive{TargetSpeed: other.Speed})
		}
		s.Tick()
		order := g.Aim(s.Mine.Point)
		if order.Firepower > 0 {
			return physics.Fire(s.Mine.Point, s.Gun.Direction, order.Firepower), order.Firepower
		}
		s.Gun.Direction += physics.Clamp(order.TurnRate, physics.MaxGunTurn)
	}
	return physics.Flight{}, 0
}

// hits reports whether a flight meets a tank that holds its course.
func hits(arena physics.Arena, flight physics.Flight, tank physics.Tank) bool {
	for age := 1; age < 120; age++ {
		arena.Step(&tank, physics.Drive{TargetSpeed: tank.Speed})
		if flight.Stretch(age).Touches(tank.Point) {
			return true
		}
	}
	return false
}

func TestLinearLeadsATargetAndStopsItAtTheWall(t *testing.T) {
	for name, y := range map[string]float64{"in the open": 300, "at a wall": 880} {
		enemy := worldtest.At(700, y)
		enemy.Speed = 8
		s := worldtest.New(worldtest.At(300, 600), enemy)
		if flight, power := firstShot(s, NewLinear(s.World)); power == 0 || !hits(s.Arena, flight, enemy.Tank) {
			t.Errorf("%s: a shot of %v along %v misses", name, power, flight.Unit)
		}
	}
}

func TestEveryGunHitsATankThatHasNotMovedWithItsFirstShot(t *testing.T) {
	for name, newGun := range allGuns {
		enemy := worldtest.At(900, 900)
		s := worldtest.New(worldtest.At(100, 100), enemy)
		if flight, power := firstShot(s, newGun(s.World)); power == 0 || !hits(s.Arena, flight, enemy.Tank) {
			t.Errorf("%s: a shot of %v along %v misses", name, power, flight.Unit)
		}
	}
}

func TestNoGunFiresAtOrThroughATeammate(t *testing.T) {
	for name, newGun := range allGuns {
		for _, c := range []struct {
			place        string
			x, y, speed  float64
			secondEnemy  bool
			wantsToShoot bool
		}{
			{"in between", 300, 500, 0, false, false},
			{"behind the enemy", 800, 500, 0, false, false},
			{"about to cross", 450, 400, 4, false, false},
			{"out of the way", 300, 900, 0, false, true},
			{"before both enemies", 300, 500, 0, true, false},
		} {
			mate := worldtest.At(c.x, c.y)
			mate.Speed = c.speed
			s := worldtest.New(worldtest.At(100, 500), mate, worldtest.At(500, 500))
			s.Game.TeammateIDs = []int{2}
			if c.secondEnemy {
				s.Others = append(s.Others, worldtest.At(600, 500))
			}
			if _, power := firstShot(s, newGun(s.World)); (power > 0) != c.wantsToShoot {
				t.Errorf("%s with a teammate %s: fired %v", name, c.place, power)
			}
		}
	}
}

// shotAt is a wave at a target in the open, which then ended up at a factor.
func shotAt(speed, factor float64) *shot {
	s := &shot{}
	s.Wave = wave.Wave{Power: 2, Speed: 14, Distance: 400, Way: 1, Reach: wave.Span{Low: -25, High: 35}}
	s.Situation[wave.LateralSpeed], s.Real = float32(speed), true
	s.Swept = wave.Around(s.OffsetAt(factor), 2.5)
	return s
}

func teach(a aimer, waves int, speed, factor float64) {
	for range waves {
		a.learn(&shotAt(speed, factor).Pursuit)
	}
}

func expectAim(t *testing.T, a aimer, when string, speed, factor float64) {
	t.Helper()
	if s := shotAt(speed, factor); !s.Swept.Holds(a.aim(s)) {
		t.Errorf("%T %s: aims at %.1f, outside %v", a, when, a.aim(s), s.Swept)
	}
}

func TestLearnersTellSituationsApartAndFollowAChange(t *testing.T) {
	for _, a := range []aimer{new(guessFactor), &nearest{learn.New(&learn.Aim)}} {
		teach(a, 300, 1, 0.8)
		teach(a, 300, 0, -0.6)
		expectAim(t, a, "at a running target", 1, 0.8)
		expectAim(t, a, "at a resting target", 0, -0.6)
		teach(a, 300, 1, -0.2)
		expectAim(t, a, "after it changed", 1, -0.2)
	}
}

// coverAt is a movement that values a bullet within a degree of a direction.
type coverAt struct{ direction, spared float64 }

func (c coverAt) ChooseShot(options []wave.Option) int {
	for i, option := range options {
		if option.Speed > 0 && math.Abs(option.Unit.Angle()-c.direction) < 1 {
			options[i].Worth += c.spared
		}
	}
	return worthiest(options)
}

func TestAimIsTradedOnlyForCoverThatIsWorthMore(t *testing.T) {
	for spared, want := range map[float64]float64{0.001: 0, 50: 12} {
		enemy := worldtest.At(600, 500)
		enemy.Speed = 0.01
		s := worldtest.New(worldtest.At(100, 500), enemy)
		g := NewNearest(s.World)
		g.Protect(coverAt{12, spared})
		for s.Gun.Heat = 1; s.Turn < 100; g.Aim(s.Mine.Point) { // it learns that the enemy hardly moves
			s.Tick()
			g.Observe()
		}
		s.Gun.Heat = 0
		if flight, _ := firstShot(s, g); math.Abs(flight.Unit.Angle()-want) > 2 {
			t.Errorf("with %v to spare at 12°, it fires at %.1f°, want %v°", spared, flight.Unit.Angle(), want)
		}
	}
}

func TestABulletThatIsShotDownIsNoHit(t *testing.T) {
	s := worldtest.New(worldtest.At(100, 500), worldtest.At(600, 500))
	g := NewLinear(s.World)
	for range 10 {
		flight, power := firstShot(s, g)
		s.Gun.Heat = 1
		s.Wait(9)
		s.Tick(protocol.Event{Type: protocol.KindBulletHitBullet, Bullet: protocol.Bullet{Power: power, Point: flight.At(10)}})
		s.Wait(50)
		s.Gun.Heat = 0
	}
	if got := g.duel(s.Track(2)).record.survival.value(); got > 0.3 {
		t.Errorf("after ten bullets were shot down, it expects %.0f%% to get through", 100*got)
	}
}
