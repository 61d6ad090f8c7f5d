package battle

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

func TestInterval(t *testing.T) {
	for name, test := range map[string]struct {
		rounds [][2]int // own points, and everyone's
		want   *Interval
	}{
		"one round":     {[][2]int{{1, 2}}, nil},
		"no points":     {[][2]int{{0, 0}, {0, 0}}, nil},
		"a steady part": {[][2]int{{10, 40}, {100, 400}}, &Interval{0.25, 0.25}},
		"clamped":       {[][2]int{{0, 10}, {10, 10}}, &Interval{0, 1}},
		// With equal totals it is the t interval of a mean: 0.5 ± 4.303 × 0.1/√3.
		"equal totals": {[][2]int{{40, 100}, {50, 100}, {60, 100}}, &Interval{0.2516, 0.7484}},
	} {
		var sum share
		for _, round := range test.rounds {
			sum.add(newShare(round[0], round[1]))
		}
		if diff := cmp.Diff(test.want, sum.interval(), cmpopts.EquateApprox(0, 1e-4)); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestIntervalCoversTheTrueShare(t *testing.T) {
	const trials, rounds, truth = 4000, 30, 100.0 / (100 + 200)
	random, covered := rand.New(rand.NewPCG(1, 1)), 0.0
	for range trials {
		var sum share
		for range rounds {
			own := random.IntN(201)
			sum.add(newShare(own, own+random.IntN(401)))
		}
		if interval := sum.interval(); interval.Low <= truth && truth <= interval.High {
			covered++
		}
	}
	if coverage := covered / trials; math.Abs(coverage-0.95) > 0.015 {
		t.Errorf("it covers the truth in %.3f of trials", coverage)
	}
}

func TestStudentT(t *testing.T) {
	for freedom, want := range map[int]float64{1: 12.706, 4: 2.776, 5: 2.571, 9: 2.262, 30: 2.042, 1000: 1.962} {
		if got := studentT(freedom); math.Abs(got-want) > 0.01 {
			t.Errorf("studentT(%d) = %.3f, want %.3f", freedom, got, want)
		}
	}
}
