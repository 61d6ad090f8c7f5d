package physics

import (
	"testing"

	"pgregory.net/rapid"
)

var apex = Point{2000, 2000}

func sees(from, turned float64, tank Point) bool {
	arc := Sweep(apex, Unit(from), Unit(from+turned), turned)
	return arc.Sees(tank)
}

func TestSees(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		from, turned, bearing, distance float64
		want                            bool
	}{
		"inside":                   {10, 45, 30, 500, true},
		"inside, clockwise":        {55, -45, 30, 500, true},
		"across east":              {340, 45, 0, 500, true},
		"the widest sweep":         {0, 75, 70, 500, true},
		"behind":                   {10, 45, 210, 500, false},
		"grazed by the first edge": {10, 45, 8, 500, true},
		"clear of the first edge":  {10, 45, 7.9, 500, false},
		"grazed by the last edge":  {10, 45, 57, 500, true},
		"clear of the last edge":   {10, 45, 57.1, 500, false},
		"just in range":            {10, 45, 30, 1217.9, true},
		"just out of range":        {10, 45, 30, 1218.1, false},
		"on a still beam":          {90, 0, 92, 500, true},
		"beside a still beam":      {90, 0, 93, 500, false},
		"behind a still beam":      {90, 0, 270, 500, false},
	} {
		near(t, name, sees(c.from, c.turned, apex.Project(c.bearing, c.distance)), c.want)
	}
}

func TestARevolutionSeesEveryTankInRange(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		tank := apex.Project(rapid.Float64Range(0, 360).Draw(t, "bearing"), rapid.Float64Range(0, 1200).Draw(t, "distance"))
		start := rapid.Float64Range(0, 360).Draw(t, "start")
		for turn := range 8 {
			if sees(start+45*float64(turn), 45, tank) {
				return
			}
		}
		t.Error("never seen")
	})
}
