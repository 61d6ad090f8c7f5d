package physics

import (
	"fmt"
	"math"
	"testing"

	"pgregory.net/rapid"
)

func TestNextSpeed(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		from, target float64
		want         []float64
	}{
		"accelerates up to the limit":   {5.5, 100, []float64{6.5, 7.5, 8, 8}},
		"starts gently":                 {0, 0.25, []float64{0.25, 0.25}},
		"settles on the target":         {0, 2.5, []float64{1, 2, 2.5, 2.5}},
		"brakes by two":                 {8, 3, []float64{6, 4, 3, 3}},
		"brakes toward a tiny target":   {8, 1e-9, []float64{6, 4}},
		"stops at once":                 {8, 0, []float64{0, 0}},
		"reverses":                      {8, -8, []float64{3, 0.5, -0.75, -1.75, -2.75}},
		"reverses whatever the request": {1, -0.1, []float64{-0.5, -0.1}},
	} {
		for _, sign := range []float64{1, -1} {
			speed := sign * c.from
			for turn, want := range c.want {
				speed = NextSpeed(speed, sign*c.target)
				near(t, fmt.Sprintf("%s (sign %v): speed %d", name, sign, turn), speed, sign*want)
			}
		}
	}
}

func TestMoveUsesTheNewSpeedAndTheOldDirection(t *testing.T) {
	t.Parallel()
	tank := Tank{Point{100, 100}, 0, 3}
	near(t, "turn", tank.Move(Drive{TargetSpeed: 8, TurnRate: -90}), -7)
	near(t, "tank", tank, Tank{Point{104, 100}, 353, 4})
}

func TestMoveKeepsToTheLimits(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		tank := Tank{Speed: rapid.Float64Range(-8, 8).Draw(t, "speed")}
		turned := tank.Move(Drive{rapid.Float64().Draw(t, "target"), rapid.Float64().Draw(t, "turn")})
		if speed := math.Abs(tank.Speed); speed > 8 || math.Abs(turned) > 10-0.75*speed+1e-12 {
			t.Errorf("turned %v at speed %v", turned, tank.Speed)
		}
		near(t, "distance", tank.Distance(Point{}), math.Abs(tank.Speed))
	})
}

func TestEnergyStates(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		energy        float64
		dead, enabled bool
	}{{-1e-12, true, false}, {0, false, false}, {9e-7, false, false}, {1e-6, false, true}} {
		if Dead(c.energy) != c.dead || Enabled(c.energy) != c.enabled {
			t.Errorf("energy %v: dead %v, enabled %v", c.energy, Dead(c.energy), Enabled(c.energy))
		}
	}
}

func TestRams(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		direction, speed float64
		want             bool
	}{
		{0, 1, true}, {89, 1, true}, {271, 1, true}, {90, 1, false}, {180, 1, false},
		{180, -1, true}, {91, -1, true}, {90, -1, false}, {0, -1, false}, {0, 0, false},
	} {
		if tank := (Tank{Direction: c.direction, Speed: c.speed}); tank.Rams(Point{36, 0}) != c.want {
			t.Errorf("%+v rams a tank to its east: %v", tank, !c.want)
		}
	}
}
