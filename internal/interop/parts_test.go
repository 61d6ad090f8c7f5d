//go:build official

package interop

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"

	"devcontrolbot/internal/arena/match"
	"devcontrolbot/internal/arena/match/matchtest"
	"devcontrolbot/internal/arena/spy"
	"devcontrolbot/internal/protocol"
)

const fight = "devcontrolbot --fight"

// samples are the official sample bots that fight, those that keep moving first.
var samples = []string{"Walls", "Crazy", "SpinBot", "VelociBot", "MyFirstBot", "RamFire", "Corners", "Fire", "TrackFire"}

// The official server has no seed, and now and then a rammer that starts close wins a round. So each
// duel may lose one, and the strict floors are for all 36 rounds together.
func TestFightBeatsTheSamples(t *testing.T) {
	t.Parallel()
	const rounds = 4
	official := startOfficial(t)
	var meanShare, meanSurvival float64
	for _, name := range samples {
		ours := newBattle(t, official, "classic", rounds, withSamples(t, fight, name)...).play(t)[0]
		if skips := wantFewSkips(t, &ours); *ours.Share < 0.7 || ours.Radar.Slips > skips {
			t.Errorf("against %s: a share of %.3f, and %d slips with %d skips", name, *ours.Share, ours.Radar.Slips, skips)
		}
		meanShare += *ours.Share / float64(len(samples))
		meanSurvival += ours.Survival / float64(len(samples))
	}
	if meanShare < 0.94 || meanSurvival < 0.9 {
		t.Errorf("a mean share of %.3f, and a survival of %.2f", meanShare, meanSurvival)
	}
}

func TestFightWinsAMeleeOfSamples(t *testing.T) {
	t.Parallel()
	bots := newBattle(t, officialServer(t), "melee", 4, withSamples(t, fight, samples...)...).play(t)
	for _, sample := range bots[1:] {
		if sample.Score >= bots[0].Score {
			t.Errorf("%d points against the %d of %s", bots[0].Score, sample.Score, sample.Name)
		}
	}
}

// A droid fires only if its teammate has told it by the last digits of its direction, and reports to it.
func TestTeammatesFindEachOtherOnTheOfficialServer(t *testing.T) {
	t.Parallel()
	team := newBattle(t, officialServer(t), "twinduel", 2, "team:"+fight+" + droid:"+fight, "team:walls + circle").play(t)[0]
	if droid := team.Members[1]; droid.Shots == 0 {
		t.Errorf("the droid never fired: %+v", droid)
	}
}

// untilFirstDeath is a watcher that measures radars while every tank is alive, and then ends the battle.
type untilFirstDeath struct {
	matchtest.OnTick
	spy  *spy.Spy
	stop func()
}

func (u *untilFirstDeath) GameStarted(game *protocol.ObserverGameStarted) {
	u.spy = spy.New(game.Participants)
}

func (u *untilFirstDeath) Tick(tick *protocol.ObserverTick) {
	u.spy.Tick(tick)
	if slices.ContainsFunc(tick.Events, func(event protocol.Event) bool { return event.Type == protocol.KindBotDeath }) {
		u.stop()
	}
}

func radarAmongSamples(t *testing.T, sweep string, enemies int) spy.Radar {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	watcher := &untilFirstDeath{stop: stop}
	b := newBattle(t, embedded, "melee", 1, withSamples(t, "devcontrolbot --sweep="+sweep, samples[:enemies]...)...)
	b.Watchers = []match.Watcher{watcher}
	if _, err := match.Play(ctx, b.Battle, b.Options); !errors.Is(err, context.Canceled) {
		t.Fatalf("nobody died: %v", err)
	}
	return watcher.spy.Tally(1).ByEnemies[enemies]
}

// Much depends on where the bot happens to stand. On the embedded server, the seed puts both sweeps
// in the same place, so one round is enough.
func TestTheAdaptiveSweepSeesMoreOfTheSamples(t *testing.T) {
	t.Parallel()
	for enemies, times := range map[int]float64{2: 3.5, 5: 1.8, 9: 1.4} {
		t.Run(fmt.Sprint(enemies), func(t *testing.T) {
			plain, adaptive := radarAmongSamples(t, "plain", enemies), radarAmongSamples(t, "adaptive", enemies)
			gain := ratio(adaptive.Scans, adaptive.Turns) / ratio(plain.Scans, plain.Turns)
			age, plainAge := ratio(adaptive.Age, adaptive.Chances), ratio(plain.Age, plain.Chances)
			t.Logf("%.2f times the scans in %d turns, a mean age of %.2f against %.2f, a longest gap of %d", gain, adaptive.Turns, age, plainAge, adaptive.LongestGap)
			if gain < times || age >= plainAge || adaptive.LongestGap > 12 {
				t.Errorf("want %v times the scans, a lower age and no gap over 12", times)
			}
		})
	}
}

func ratio(a, b int) float64 { return float64(a) / float64(b) }
