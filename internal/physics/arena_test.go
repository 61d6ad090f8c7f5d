package physics

import (
	"testing"

	"pgregory.net/rapid"
)

var classic = Arena{800, 600}

func TestConfine(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ from, to, want Point }{
		"open ground":          {Point{100, 100}, Point{104, 103}, Point{104, 103}},
		"touching is no hit":   {Point{20, 100}, Point{18, 104}, Point{18, 104}},
		"west, with no slide":  {Point{20, 100}, Point{16, 104}, Point{18, 102}},
		"east":                 {Point{780, 100}, Point{788, 100}, Point{782, 100}},
		"south":                {Point{100, 19}, Point{104, 15}, Point{101, 18}},
		"north":                {Point{100, 580}, Point{96, 584}, Point{98, 582}},
		"a corner, y first":    {Point{22, 19}, Point{17, 14}, Point{21, 18}},
		"a corner, x left out": {Point{19, 22}, Point{14, 17}, Point{15, 18}},
	} {
		near(t, name, classic.Confine(c.from, c.to), c.want)
	}
}

func TestTwoCorrectionsKeepATankInside(t *testing.T) {
	t.Parallel()
	small := Arena{50, 50}
	rapid.Check(t, func(t *rapid.T) {
		from := drawPoint(t, "from", 18, 32)
		to := from.Project(rapid.Float64Range(0, 360).Draw(t, "direction"), 8)
		if stop := small.Confine(from, small.Confine(from, to)); !small.Holds(stop, TankRadius-1e-9) || !from.Within(stop, 8+1e-9) {
			t.Errorf("stopped at %v", stop)
		}
	})
}

func TestStepStopsAtAWall(t *testing.T) {
	t.Parallel()
	tank := Tank{Point{770, 100}, 0, 8}
	for _, want := range []Tank{{Point{778, 100}, 0, 8}, {Point{782, 100}, 0, 0}} {
		near(t, "hit", classic.Step(&tank, Drive{TargetSpeed: 8}), want.Speed == 0)
		near(t, "tank", tank, want)
	}
}

func TestWallDamage(t *testing.T) {
	t.Parallel()
	for speed, want := range map[float64]float64{0: 0, 2: 0, 3: 0.5, 8: 3, -8: 3} {
		near(t, "damage", WallDamage(speed), want)
	}
}

func TestArenaMeasures(t *testing.T) {
	t.Parallel()
	near(t, "centre", classic.Centre(), Point{400, 300})
	near(t, "clearance inside", classic.Clearance(Point{790, 300}), 10)
	near(t, "clearance outside", classic.Clearance(Point{400, 605}), -5)
	near(t, "nearest", classic.Nearest(Point{-5, 900}, 30), Point{30, 570})
}
