package fit

import (
	"bytes"
	"math"
	"os"
	"strings"
	"testing"

	"devcontrolbot/internal/arena/fit/fittest"
	"devcontrolbot/internal/fight/learn"
	"devcontrolbot/internal/fight/wave"
	"devcontrolbot/internal/testkit"
)

// duelWithWalls is one in which the enemy moves by rule, and fires straight at us.
func duelWithWalls(t *testing.T) *Duel {
	t.Helper()
	path, name := fittest.Record(t, 6, "devcontrolbot --gun=linear --movement=orbit", "walls")
	duel, err := Read(t.Context(), path, name)
	testkit.Must(t, err)
	return &duel
}

func TestReadTellsTheTwoShootersApart(t *testing.T) {
	duel := duelWithWalls(t)
	meanError := func(lessons Lessons, formula wave.Formula) float64 {
		sum, shots := 0.0, 0.0
		for _, lesson := range lessons {
			if lesson.kind == fired {
				sum, shots = sum+math.Abs(lesson.shot.offset-lesson.shot.Aims[formula]), shots+1
			}
		}
		return sum / shots
	}
	if ours, theirs := meanError(duel.Ours, wave.Linear), meanError(duel.Theirs, wave.HeadOn); !(ours < 1 && theirs < 3) {
		t.Errorf("our shots are %.1f° off a linear aim, and those of %s %.1f° off head-on", ours, duel.Opponent, theirs)
	}
}

func TestReadRefusesWhatIsNotADuelOfTheBot(t *testing.T) {
	melee, _ := fittest.Record(t, 1, "walls", "ram", "sit")
	others, _ := fittest.Record(t, 1, "ram", "sit")
	for _, path := range []string{melee, others} {
		if _, err := Read(t.Context(), path, "walls"); err == nil || !strings.Contains(err.Error(), "not a duel") {
			t.Errorf("got %v", err)
		}
	}
}

// The gradient leaves out that trust and the choice of neighbours depend on the numbers, so both are held still.
func TestTheGradientIsTheSlopeOfTheLikelihood(t *testing.T) {
	duel, start := duelWithWalls(t), learn.Aim
	start.Rates = [learn.Experts]float64{}
	for view := range start.Views {
		start.Views[view].Query.Neighbours = 10000
	}
	const shots = 60
	play := func(model *learn.Model) (gradient learn.Model, likelihood float64) {
		trainee := newTrainee(model, Aim, duel.Ours)
		for range shots {
			a, _ := trainee.next()
			trainee.addGradient(&gradient, model, &a, 1)
			likelihood += a.logLikelihood()
		}
		return gradient, likelihood
	}
	gradient, before := play(&start)
	const nudge = 0.01
	for name, c := range map[string]struct {
		change func(*learn.Model)
		slope  float64
	}{
		"trust": {func(m *learn.Model) { m.Trust[0] += nudge }, gradient.Trust[0]},
		"blur":  {func(m *learn.Model) { m.Views[0].Blur *= 1 + nudge }, gradient.Views[0].Blur},
		"doubt": {func(m *learn.Model) { m.Views[0].Doubt *= 1 + nudge }, gradient.Views[0].Doubt},
		"weight": {
			func(m *learn.Model) { m.Views[0].Query.Weights[wave.RoomAhead] *= 1 + nudge },
			float64(gradient.Views[0].Query.Weights[wave.RoomAhead]),
		},
		"forgetting": {func(m *learn.Model) { m.Views[1].Query.Forgetting *= 1 + nudge }, float64(gradient.Views[1].Query.Forgetting)},
	} {
		model := start
		c.change(&model)
		_, after := play(&model)
		if slope := (after - before) / nudge; math.Abs(slope-c.slope) > 0.15*math.Abs(slope) {
			t.Errorf("%s: the gradient is %v, and the slope %v", name, c.slope, slope)
		}
	}
}

func TestFittingImprovesBothModels(t *testing.T) {
	duel := duelWithWalls(t)
	for task, model := range map[Task]learn.Model{Aim: learn.Aim, Dodge: learn.Dodge} {
		fitted := Fit(model, task, []Duel{*duel}, 100)
		if before, after := Evaluate(&model, task, duel), Evaluate(&fitted, task, duel); after.Gain < before.Gain+0.1 {
			t.Errorf("task %d: from %+v to %+v", task, before, after)
		}
	}
}

func TestTheModelsInTheTreeAreAsSourceWritesThem(t *testing.T) {
	want, err := Source(&learn.Aim, &learn.Dodge)
	testkit.Must(t, err)
	got, err := os.ReadFile(testkit.ProjectPath(t, "internal/fight/learn/fitted.go"))
	testkit.Must(t, err)
	if !bytes.Equal(bytes.ReplaceAll(got, []byte("\r"), nil), want) {
		t.Errorf("fitted.go should be:\n%s", want)
	}
}
