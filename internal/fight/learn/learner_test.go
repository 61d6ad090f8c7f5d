package learn

import (
	"math"
	"math/rand/v2"
	"testing"

	"devcontrolbot/internal/fight/knn"
	"devcontrolbot/internal/fight/wave"
)

func waveAt(lateralSpeed float64) *wave.Pursuit {
	p := &wave.Pursuit{Wave: wave.Wave{Power: 1, Speed: 17, Distance: 500, Way: 1, Reach: wave.Span{Low: -22, High: 27}}, Real: true}
	p.Situation[wave.LateralSpeed] = float32(lateralSpeed)
	return p
}

// play shows a learner a wave on which the target ends up at an offset, and returns the prediction.
func play(l *Learner, p *wave.Pursuit, offset float64) *Prediction {
	prediction := l.Predict(p)
	p.Swept = wave.Around(offset, 2)
	l.Learn(prediction, new(prediction.Within(p.Swept)))
	l.SawVisit(p)
	return prediction
}

func TestAPredictionIsADensityWithinTheTargetsReach(t *testing.T) {
	for _, model := range []*Model{&Aim, &Dodge} {
		p := waveAt(1)
		prediction := New(model).Predict(p)
		if whole, inReach := prediction.Mass(wave.Around(0, 90)), prediction.Mass(p.Reach); math.Abs(whole-1) > 1e-9 || inReach < 0.85 {
			t.Errorf("a mass of %v, of which %v is in reach", whole, inReach)
		}
	}
}

func TestItGrowsSureOfATargetWithHabits(t *testing.T) {
	l, random := New(&Aim), rand.New(rand.NewPCG(1, 1))
	for range 300 {
		speed := float64(random.IntN(2))
		play(l, waveAt(speed), 30*speed-10)
	}
	for speed, offset := range map[float64]float64{0: -10, 1: 20} {
		if got := l.Predict(waveAt(speed)).Mass(wave.Around(offset, 3)); got < 0.7 {
			t.Errorf("at speed %v it gives the usual place %.2f", speed, got)
		}
	}
}

func TestItLearnsThatASurferAvoidsTheBulletsThatItSaw(t *testing.T) {
	l, random := New(&Aim), rand.New(rand.NewPCG(1, 1))
	anywhere := func() float64 { return 40*random.Float64() - 20 }
	seen, near, far := 0.0, 0.0, 0.0
	for shot := range 2000 {
		if shot%10 == 0 {
			seen = anywhere()
			l.SawBullet(waveAt(1), seen)
		}
		offset := anywhere()
		for math.Abs(offset-seen) < 7 {
			offset = anywhere()
		}
		prediction := play(l, waveAt(1), offset)
		near, far = near+prediction.Height(seen), far+prediction.Height(offset)
	}
	if near > 0.8*far {
		t.Errorf("it expects the surfer at the last bullet %.2f times as much as where it went", near/far)
	}
}

func TestAViewHasMoreSayWithMoreAndNearerNeighbours(t *testing.T) {
	view, exact, far := View{Doubt: 2}, Vote{Match: knn.Match{Weight: 1}}, Vote{Match: knn.Match{Weight: 1, Distance: math.Ln2}}
	for want, votes := range map[float64][]Vote{0: nil, 0.2: {far}, 1.0 / 3: {exact}, 0.5: {exact, exact}} {
		if got := view.Confidence(votes); math.Abs(got-want) > 1e-6 {
			t.Errorf("%v for %+v, want %v", got, votes, want)
		}
	}
}

func TestABulletIsExpectedAtTheSameAngleFromWhereTheShooterAimed(t *testing.T) {
	l, before, now := New(&Dodge), waveAt(1), waveAt(1)
	before.Parallax, now.Parallax = -1, 1
	for range 10 {
		l.SawBullet(before, 9)
	}
	if peak := l.Predict(now).Peak(); math.Abs(peak-11) > 0.5 {
		t.Errorf("the peak is at %v, want 11", peak)
	}
}

func TestReviseTakesInANewBullet(t *testing.T) {
	l, p := New(&Dodge), waveAt(1)
	prediction := l.Predict(p)
	l.SawBullet(p, -12)
	l.Revise(p, prediction)
	if fresh := l.Predict(p); *prediction != *fresh || math.Abs(prediction.Peak()+12) > 2 {
		t.Errorf("the revised peak is at %v and a fresh one at %v, want both at -12", prediction.Peak(), fresh.Peak())
	}
}
