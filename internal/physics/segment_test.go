package physics

import "testing"

var eastward = Segment{Point{0, 0}, Point{100, 0}}

func TestTouches(t *testing.T) {
	t.Parallel()
	for tank, want := range map[Point]bool{
		{50, 0}: true, {50, 18}: true, {50, -18}: true, {-18, 0}: true, {118, 0}: true,
		{50, 18.001}: false, {-18.001, 0}: false, {118.001, 0}: false, {115, 15}: false,
	} {
		if eastward.Touches(tank) != want {
			t.Errorf("touches %v: %v", tank, !want)
		}
	}
}

func TestCrossesAndInLineWith(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		other           Segment
		crosses, inLine bool
	}{
		"across":        {Segment{Point{50, -5}, Point{50, 5}}, true, false},
		"end on middle": {Segment{Point{50, -5}, Point{50, 0}}, true, false},
		"end on end":    {Segment{Point{100, 0}, Point{100, 5}}, true, false},
		"short":         {Segment{Point{50, -5}, Point{50, -1}}, false, false},
		"beyond":        {Segment{Point{101, -5}, Point{101, 5}}, false, false},
		"parallel":      {Segment{Point{0, 1}, Point{100, 1}}, false, false},
		"head on":       {Segment{Point{110, 0}, Point{90, 0}}, true, true},
		"within":        {Segment{Point{10, 0}, Point{20, 0}}, true, true},
		"further along": {Segment{Point{101, 0}, Point{120, 0}}, false, true},
	} {
		near(t, name+": crosses", [2]bool{eastward.Crosses(c.other), c.other.Crosses(eastward)}, [2]bool{c.crosses, c.crosses})
		near(t, name+": in line", eastward.InLineWith(c.other), c.inLine)
	}
}
