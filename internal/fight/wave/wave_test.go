package wave

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"devcontrolbot/internal/fight/world/worldtest"
	"devcontrolbot/internal/physics"
)

func randomWave(random *rand.Rand) Wave {
	power := physics.MinPower + 2.9*random.Float64()
	return Wave{Launch: 5, Power: power, Speed: physics.BulletSpeed(power), Bearing: 360 * random.Float64(), Way: float64(2*random.IntN(2) - 1)}
}

// agree checks a span against the rule that the engine applies to real bullets.
func agree(t *testing.T, w *Wave, turn int, span Span, hits func(physics.Segment) bool) (anyHit bool) {
	t.Helper()
	for offset := -89.9; offset < 90; offset += 0.2 {
		want := hits(physics.Fire(w.Origin, w.Direction(offset), w.Power).Stretch(turn - w.Launch))
		if span.Holds(offset) != want {
			t.Fatalf("%+v in turn %d: span %v, but a bullet at %v hits: %v", w, turn, span, offset, want)
		}
		anyHit = anyHit || want
	}
	return anyHit
}

func TestCoveredAndShadowAreExactlyTheBulletsThatHit(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	covered, shadowed := 0, 0
	for range 600 {
		w := randomWave(random)
		turn := w.Launch + 8 + random.IntN(30)
		near, _ := w.Radii(turn)
		at := w.Origin.Project(w.Direction(60*random.Float64()-30), near+80*random.Float64()-30)
		if agree(t, &w, turn, w.Covered(turn, at), func(s physics.Segment) bool { return s.Touches(at) }) {
			covered++
		}
		ours := physics.Fire(at, at.Bearing(w.Origin)+120*random.Float64()-60, 1).Stretch(0)
		if agree(t, &w, turn, w.Shadow(turn, ours), ours.Crosses) {
			shadowed++
		}
	}
	if covered < 100 || shadowed < 100 {
		t.Errorf("only %d covers and %d shadows were tried", covered, shadowed)
	}
}

func TestReach(t *testing.T) {
	reach := func(y, speed float64) Span {
		enemy := worldtest.At(700, y)
		enemy.Speed = speed
		s := worldtest.New(worldtest.At(300, y), enemy)
		s.Tick()
		return New(s.Arena, s.Me.Point, 2, 2, s.Duel()).Reach
	}
	resting, running, walled := reach(500, 0), reach(500, 8), reach(940, 8)
	if math.Abs(resting.Low+resting.High) > 1e-9 {
		t.Errorf("at rest, it reaches %v, not the same both ways", resting)
	}
	if math.Abs(running.High-physics.MaxEscape(2)) > 1.5 || running.Low <= resting.Low {
		t.Errorf("at full speed it reaches %v, want about %v ahead and less than %v behind", running, physics.MaxEscape(2), resting.Low)
	}
	if walled.High > running.High/2 {
		t.Errorf("before a wall it reaches %v, against %v in the open", walled, running)
	}
}

func TestSpansMerge(t *testing.T) {
	got := Spans{}.With(Span{0, 1}).With(Span{5, 6}).With(Span{2, 3}).With(Empty).With(Span{0.5, 2.5})
	if want := (Spans{{5, 6}, {0, 3}}); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestDensity(t *testing.T) {
	density := (&Wave{Power: 2}).NewDensity()
	density.Add(-20, 4, 1)
	density.Add(10, 4, 3)
	density.Normalize()
	if peak := density.Peak(); math.Abs(peak-10) > 0.5 {
		t.Errorf("the peak is at %v, want 10", peak)
	}
	for span, want := range map[Span]float64{{-90, 90}: 1, {-25, -15}: 0.25, {10, 90}: 0.375, {-5, 5}: 0, Empty: 0} {
		if got := density.Mass(span); math.Abs(got-want) > 0.01 {
			t.Errorf("the mass in %v is %v, want %v", span, got, want)
		}
	}
}

func TestWhatIsKnownOfAnOffsetMakesADensity(t *testing.T) {
	even := (&Wave{Power: 2}).NewDensity()
	even.Normalize()
	within, without := even.Within(Span{10, 15}), even.Without(Spans{{-90, 0}, {20, 90}})
	if got := within.Mass(Span{9, 16}); math.Abs(got-1) > 1e-9 || math.Abs(within.Height(12)-0.2) > 0.04 {
		t.Errorf("within a span of 5°: a mass of %v, and a height of %v", got, within.Height(12))
	}
	if got := without.Mass(Span{0, 10}); math.Abs(got-0.5) > 0.01 || without.Height(-5) != 0 || even.Height(80) != 0 {
		t.Errorf("with 0° to 20° left, half of that has a mass of %v", got)
	}
}

func TestASeriesImaginesWavesBetweenShotsButNotInASilence(t *testing.T) {
	s := worldtest.New(worldtest.At(100, 500), worldtest.At(500, 500))
	var series Series
	var launches []int
	for range 100 {
		s.Tick()
		if s.Turn == 5 || s.Turn == 12 {
			series.Fire(new(series.Next(s.Arena, s.Me.Step(s.Turn), s.Turn, 1, s.Duel())))
		}
		series.Imagine(s.Arena, s.Me.Step(s.Turn), s.Turn, 1, s.Duel())
		series.Follow(func(p *Pursuit) {
			launches = append(launches, p.Launch)
			if p.Real != (p.Situation[Imagined] == 0) || (p.Situation[EarlierArrival] > 0) != (p.Launch > 5) || !p.Swept.Holds(0) {
				t.Errorf("wave %+v", p)
			}
		})
	}
	if want := []int{3, 5, 8, 11, 12, 15, 18, 21, 24, 27}; !slices.Equal(launches, want) {
		t.Errorf("waves left in turns %v, want %v", launches, want)
	}
}

func TestParallaxIsTheOffsetOfABulletAimedHeadOnAStepEarlier(t *testing.T) {
	for _, speed := range []float64{-8, 8} {
		enemy := worldtest.At(600, 500)
		enemy.Speed = speed
		s := worldtest.New(worldtest.At(100, 500), enemy)
		s.Tick()
		step := physics.Segment{From: s.Me.Point, To: physics.Point{X: 100, Y: 508}}
		p := new(Series).Next(s.Arena, step, s.Turn+1, 1, s.Duel())
		if direction := physics.Relative(p.Direction(p.Parallax)); math.Abs(direction) > 1e-9 || math.Abs(p.Parallax) < 0.9 {
			t.Errorf("at speed %v, a parallax of %v is the direction %v, want 0", speed, p.Parallax, direction)
		}
	}
}
