//go:build official

package interop

import (
	"fmt"
	"testing"

	"devcontrolbot/internal/arena/battle"
)

const fight = "devcontrolbot --fight"

// samples are the official sample bots that fight, those that keep moving first.
var samples = []string{"Walls", "Crazy", "SpinBot", "VelociBot", "MyFirstBot", "RamFire", "Corners", "Fire", "TrackFire"}

func TestFightBeatsTheSamples(t *testing.T) {
	for _, name := range samples {
		t.Run(name, func(t *testing.T) {
			ours := play(t, series(t, officialServer(t), "classic", 3, withSamples(t, fight, name)...))[0]
			if *ours.Share < 0.9 || ours.Survival < 1 || ours.Radar.Slips > 0 {
				t.Errorf("share %.3f, survival %.2f, %d slips", *ours.Share, ours.Survival, ours.Radar.Slips)
			}
		})
	}
}

func TestFightWinsAMeleeOfSamples(t *testing.T) {
	bots := play(t, series(t, officialServer(t), "melee", 5, withSamples(t, fight, samples...)...))
	for _, sample := range bots[1:] {
		if sample.Score >= bots[0].Score {
			t.Errorf("%d points against the %d of %s", bots[0].Score, sample.Score, sample.Name)
		}
	}
}

func TestTheAdaptiveSweepSeesMoreOfTheSamples(t *testing.T) {
	// The floors lie below the figures in docs/performance.md, since much depends on where the bot
	// happens to stand in these few rounds, and the official server has no seed.
	for _, field := range []struct {
		preset  string
		enemies int
		times   float64
	}{{"classic", 2, 3.5}, {"twinduel", 5, 1.8}, {"melee", 9, 1.4}} {
		t.Run(fmt.Sprint(field.enemies), func(t *testing.T) {
			radar := func(sweep string) battle.RadarReport {
				bots := withSamples(t, "devcontrolbot --sweep="+sweep, samples[:field.enemies]...)
				return play(t, series(t, officialServer(t), field.preset, 15, bots...))[0].RadarAgainst(field.enemies)
			}
			plain, adaptive := radar("plain"), radar("adaptive")
			if *adaptive.ScansPerTurn < field.times**plain.ScansPerTurn || *adaptive.MeanAge >= *plain.MeanAge || adaptive.LongestGap > 12 {
				t.Errorf("adaptive %q, plain %q", adaptive.Cells(), plain.Cells())
			}
		})
	}
}
