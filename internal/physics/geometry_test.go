package physics

import (
	"math"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"
)

// near compares numbers, or structs of them, but for rounding.
func near[T any](t rapid.TB, what string, got, want T) {
	t.Helper()
	if !cmp.Equal(got, want, cmpopts.EquateApprox(0, 1e-9)) {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}

func drawPoint(t *rapid.T, name string, low, high float64) Point {
	return Point{rapid.Float64Range(low, high).Draw(t, name+".x"), rapid.Float64Range(low, high).Draw(t, name+".y")}
}

func TestAngles(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ angle, direction, turn float64 }{
		{0, 0, 0},
		{179, 179, 179},
		{180, 180, -180},
		{-180, 180, -180},
		{-181, 179, 179},
		{360, 0, 0},
		{-360, 0, 0},
		{450, 90, 90},
		{720, 0, 0},
		{-810, 270, -90},
		{-1e-20, 360, -1e-20}, // the server's rounding gives a full turn too
	} {
		if direction, turn := Normalize(c.angle), Relative(c.angle); direction != c.direction || turn != c.turn {
			t.Errorf("%v is direction %v and turn %v, want %v and %v", c.angle, direction, turn, c.direction, c.turn)
		}
	}
}

func TestZeroIsEastAndPositiveIsCounterClockwise(t *testing.T) {
	t.Parallel()
	from := Point{10, 20}
	for direction, to := range map[float64]Point{0: {15, 20}, 90: {10, 25}, 180: {5, 20}, 270: {10, 15}} {
		near(t, "projection", from.Project(direction, 5), to)
		near(t, "bearing", from.Bearing(to), direction)
	}
}

func TestAnglesKeepTheirDirection(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		angle := rapid.Float64Range(-2000, 2000).Draw(t, "angle")
		direction, turn := Normalize(angle), Relative(angle)
		if direction < 0 || direction > 360 || turn < -180 || turn >= 180 {
			t.Errorf("out of range: direction %v, turn %v", direction, turn)
		}
		near(t, "direction", Unit(direction), Unit(angle))
		near(t, "turn", Unit(turn), Unit(angle))
	})
}

func TestProjectUndoesBearingAndDistance(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		p, q := drawPoint(t, "p", 0, 5000), drawPoint(t, "q", 0, 5000)
		near(t, "distance", p.Distance(q), math.Hypot(p.X-q.X, p.Y-q.Y))
		near(t, "projection", p.Project(p.Bearing(q), p.Distance(q)), q)
	})
}
