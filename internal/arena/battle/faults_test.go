//go:build unix

package battle

import (
	"strings"
	"sync"
	"testing"
	"time"

	"devcontrolbot/internal/arena/battle/battletest"
	"devcontrolbot/internal/arena/server"
	"devcontrolbot/internal/testkit"
)

// shortWait is a timeout that a test sits out, and that a sound bot still meets on a busy machine.
const shortWait = 4 * time.Second

func TestAFaultCostsOnlyItsBot(t *testing.T) {
	t.Parallel()
	// These mostly wait, so they all run at once, whatever the number of cores.
	var all sync.WaitGroup
	defer all.Wait()
	for rogue, want := range map[battletest.Rogue]string{
		battletest.NeverJoins:   "never joined within 4s",
		battletest.NeverReady:   unready,
		battletest.WrongSecret:  `refused by the server: "Invalid secret"`,
		battletest.NamelessTeam: "a teamId without a teamName",
		battletest.Crashes:      `crashed or quit: exit status 1, after "out of cheese"`,
		battletest.HangsUp:      "disconnected",
		battletest.Hangs:        "hung",
		battletest.SendsNaN:     "sent a malformed message",
		battletest.BadColor:     "sent a colour",
		battletest.HugeFrame:    "sent a frame of over 4 MiB",
	} {
		all.Go(func() {
			t.Run(string(rogue), func(t *testing.T) {
				s := series(t, "ram", rogue.Command(), "sit")
				switch rogue {
				case battletest.NeverJoins:
					s.JoinTimeout = shortWait
				case battletest.NeverReady:
					s.Setup.ReadyTimeoutMicros = int(shortWait.Microseconds())
				case battletest.Hangs:
					s.Setup.TurnTimeoutMicros = 300_000
				}
				report := play(t, s)
				ram, faulty, sit := report.Bots[0], report.Bots[1], report.Bots[2]
				if len(faulty.Faults) != 1 || !strings.Contains(faulty.Faults[0], want) || (faulty.SkippedTurns > 0) != (rogue == battletest.Hangs) {
					t.Errorf("want the fault %q in\n%v", want, report)
				}
				if ram.Faults != nil || sit.Faults != nil || ram.Score == 0 {
					t.Errorf("the others suffered:\n%v", report)
				}
			})
		})
	}
}

func TestADuelWithoutAnOpponentSaysWhy(t *testing.T) {
	t.Parallel()
	_, err := series(t, "sit", "echo no such module >&2; exit 3").Run(t.Context())
	wantError(t, err, "too few bots", `exit 3 crashed or quit: exit status 3, after "no such module"`)

	_, err = series(t, "sit", "faults_test.go").Run(t.Context())
	wantError(t, err, "faults_test.go could not start")

	s := series(t, "sit", battletest.NeverReady.Command())
	s.Setup.ReadyTimeoutMicros = 500_000
	_, err = s.Run(t.Context())
	wantError(t, err, "aborted", "never-ready "+unready)
}

func TestCopiesAreToldApartAndAStrayIsLeftOut(t *testing.T) {
	t.Parallel()
	arena := battletest.Serve(t, server.Options{TPS: 1, BotSecrets: []string{"b"}, ControllerSecrets: []string{"c"}})
	// All three processes give the server the same name.
	s := series(t, battletest.Harmless.Command(), battletest.BadColor.Command(), "ram")
	stray, err := s.Contenders[0].Command.Join(arena.URL, "b")
	must(t, err)
	defer stray.Stop()
	testkit.Await(t, battletest.Patience, "the stray", func() bool { return strings.Contains(arena.Output.String(), "bot joined") })

	s.Venue, s.Battles = Venue{URL: arena.URL, BotSecret: "b", ControllerSecret: "c"}, 2
	report := play(t, s)
	if report.Bots[0].Faults != nil || len(report.Bots[1].Faults) != 1 || report.Bots[2].Score == 0 {
		t.Errorf("got\n%v", report)
	}
	if log := arena.Output.String(); strings.Count(log, `"game started" bots=3`) != 2 || stray.HasExited() {
		t.Errorf("the stray was disturbed:\n%s", log)
	}
}
