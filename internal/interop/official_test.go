//go:build official && unix

package interop

import (
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"devcontrolbot/internal/arena/battle"
	"devcontrolbot/internal/arena/battle/battletest"
)

const (
	runScript = "../../run.sh"
	// noEnvFile keeps a contributor's own .env out of a test.
	noEnvFile = "DEVCONTROLBOT_ENV_FILE=" + os.DevNull
	plainBot  = noEnvFile + " exec " + runScript
)

func TestMain(m *testing.M) {
	battletest.Main()
	m.Run()
}

func TestTheLockHoldsOnWalls(t *testing.T) {
	wantLock(t, play(t, series(t, officialServer(t), "classic", 10, withSamples(t, plainBot, "Walls")...))[0].Radar, 0.99)
}

func wantLock(t *testing.T, radar battle.RadarReport, scansPerTurn float64) {
	t.Helper()
	if *radar.ScansPerTurn < scansPerTurn || radar.IdleTurns > 0 || radar.Slips > 0 {
		t.Errorf("%.3f scans a turn, %d idle turns, %d slips", *radar.ScansPerTurn, radar.IdleTurns, radar.Slips)
	}
}

func TestTheSweepSeesTwoEnemies(t *testing.T) {
	radar := play(t, series(t, officialServer(t), "classic", 5, withSamples(t, plainBot, "Walls", "SpinBot")...))[0].RadarAgainst(2)
	t.Logf("with both alive: %q", radar.Cells())
	if *radar.ScansPerTurn < 0.25 || radar.LongestGap > 8 || radar.IdleTurns > 0 {
		t.Errorf("%.3f scans a turn, a gap of %d, %d idle turns", *radar.ScansPerTurn, radar.LongestGap, radar.IdleTurns)
	}
}

func TestTheLauncherBootsAnInstalledFolder(t *testing.T) {
	java, err := exec.LookPath("java")
	must(t, err)
	for name, installer := range map[string][]string{
		"checkout":       {runScript},
		"self-contained": {"go", "run", "devcontrolbot/cmd/devcontrolbot"},
	} {
		t.Run(name, func(t *testing.T) {
			root := filepath.Join(t.TempDir(), "my bots")
			if output, err := exec.Command(installer[0], append(installer[1:], "--install", root)...).CombinedOutput(); err != nil {
				t.Fatalf("%v: %s", err, output)
			}
			// The launcher ends its bots when its input ends. Its PATH lacks Go, as a desktop's does.
			launcher := fmt.Sprintf(`sleep 600 | %s PATH=/usr/bin:/bin '%s' -Dserver.url="$SERVER_URL" -Dserver.secret="$SERVER_SECRET" -jar '%s' boot '%s'`,
				noEnvFile, java, jar(t, "booter"), filepath.Join(root, "DevControlBot"))
			wantLock(t, play(t, series(t, officialServer(t), "classic", 2, launcher, "walls"))[0].Radar, 0.95)
		})
	}
}

func TestAWrongSecretIsNamed(t *testing.T) {
	venue, server, err := battle.StartOfficial(t.Context(), jar(t, "server"))
	must(t, err)
	defer server.Stop()
	bot := exec.CommandContext(t.Context(), runScript)
	bot.Env = append(os.Environ(), "SERVER_URL="+venue.URL, "SERVER_SECRET=wrong", noEnvFile)
	output, err := bot.CombinedOutput()
	if exit, exited := errors.AsType[*exec.ExitError](err); !exited || exit.ExitCode() != 5 || !strings.Contains(string(output), "SERVER_SECRET") {
		t.Errorf("%v: %s", err, output)
	}
}

func TestTheRadarTableIsTheSameOnBothServers(t *testing.T) {
	const rounds = 10
	ours, err := battle.ParseContenders("devcontrolbot")
	must(t, err)
	embedded, err := battle.ShowRadar(t.Context(), battle.Venue{}, ours[0], rounds)
	must(t, err)
	official, err := battle.ShowRadar(t.Context(), officialServer(t), ours[0], rounds)
	must(t, err)
	// The official server has no seed, and how long the melee takes to thin is mostly luck.
	for i, tolerance := range []float64{0.01, 0.04, 0.15} {
		want, got := official[i].Radar, embedded[i].Radar
		t.Logf("%s: official %q, embedded %q", official[i].Name, want.Cells(), got.Cells())
		if math.Abs(*got.ScansPerTurn-*want.ScansPerTurn) > tolerance || got.IdleTurns != want.IdleTurns {
			t.Errorf("%s differs", official[i].Name)
		}
	}
}

func TestBotsThatJoinAtOnceAreAllFound(t *testing.T) {
	for range 3 {
		s := series(t, officialServer(t), "1v1", 1, slices.Repeat([]string{"ram"}, 4)...)
		s.Setup.GunCoolingRate = 3 // a short round
		play(t, s)
	}
}

func TestNonsenseDoesNotFreezeTheOfficialServer(t *testing.T) {
	s := series(t, officialServer(t), "classic", 1, "ram", battletest.SendsNaN.Command(), battletest.BadColor.Command())
	report, err := s.Run(t.Context())
	must(t, err)
	if bots := report.Bots; bots[0].Faults != nil || bots[0].Score == 0 ||
		!strings.Contains(fmt.Sprint(bots[1].Faults), "malformed") || !strings.Contains(fmt.Sprint(bots[2].Faults), "colour") {
		t.Errorf("got\n%v", report)
	}
}

func TestJavaBotsPlayOnTheArenaServer(t *testing.T) {
	for _, sample := range play(t, series(t, battle.Venue{}, "classic", 3, withSamples(t, "sit", "Walls", "TrackFire")...))[1:] {
		if sample.Shots == 0 || sample.Score == 0 {
			t.Errorf("%s did not fight", sample.Name)
		}
	}
}
