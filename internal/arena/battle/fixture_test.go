package battle

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp/cmpopts"
	"go.uber.org/goleak"

	"devcontrolbot/internal/arena/battle/battletest"
	"devcontrolbot/internal/testkit"
)

func TestMain(m *testing.M) {
	battletest.Main()
	goleak.VerifyTestMain(m)
}

var (
	must        = testkit.Must
	ignoreSpeed = cmpopts.IgnoreFields(Report{}, "TurnsPerSecond")
)

// series is one short round, in which no bot skips a turn however busy the machine.
func series(t testing.TB, bots ...string) Series {
	s, err := NewSeries("classic", bots...)
	must(t, err)
	s.Setup.ArenaWidth, s.Setup.ArenaHeight, s.Setup.Rounds, s.Seed = 400, 400, 1, 7
	s.Setup.TurnTimeoutMicros = int(battletest.Patience.Microseconds())
	return s
}

func play(t testing.TB, s Series) *Report {
	t.Helper()
	report, err := s.Run(t.Context())
	must(t, err)
	return report
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	if err == nil || slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(err.Error(), part) }) {
		t.Errorf("got the error %v, want one with %q", err, parts)
	}
}
