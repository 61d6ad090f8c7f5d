//go:build official || python

package interop

import (
	"testing"
	"time"

	"devcontrolbot/internal/arena/battle"
	"devcontrolbot/internal/arena/battle/battletest"
	"devcontrolbot/internal/testkit"
)

var must = testkit.Must

// series is a battle whose timeouts are long enough for any bot on a busy machine.
func series(t *testing.T, venue battle.Venue, preset string, rounds int, bots ...string) battle.Series {
	t.Helper()
	s, err := battle.NewSeries(preset, bots...)
	must(t, err)
	s.Venue, s.Seed, s.JoinTimeout = venue, 1, 2*battletest.Patience
	s.Setup.Rounds, s.Setup.TurnTimeoutMicros = rounds, int(time.Second.Microseconds())
	return s
}

// play returns the reports in the order of the bots, and fails the test if any of them had a fault.
func play(t *testing.T, s battle.Series) []battle.BotReport {
	t.Helper()
	report, err := s.Run(t.Context())
	must(t, err)
	t.Logf("\n%v", report)
	for _, bot := range report.Bots {
		if bot.Faults != nil {
			t.Errorf("%s %s", bot.Name, bot.Faults)
		}
	}
	return report.Bots
}
