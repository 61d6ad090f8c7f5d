package battle

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp/cmpopts"
	"go.uber.org/goleak"

	"devcontrolbot/internal/arena/battle/battletest"
	"devcontrolbot/internal/protocol"
)

func TestMain(m *testing.M) {
	battletest.Main()
	goleak.VerifyTestMain(m)
}

var (
	must        = battletest.Must
	ignoreSpeed = cmpopts.IgnoreFields(Report{}, "TurnsPerSecond")
)

// series is one short round, in which no bot skips a turn however busy the machine.
func series(t testing.TB, bots ...string) Series {
	setup, err := Preset("classic")
	must(t, err)
	setup.ArenaWidth, setup.ArenaHeight, setup.Rounds, setup.TurnTimeoutMicros = 400, 400, 1, int(battletest.Patience.Microseconds())
	contenders, err := ParseContenders(bots...)
	must(t, err)
	return Series{Contenders: contenders, Setup: setup, Seed: 7}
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

// onTick is a watcher of ticks alone.
type onTick func(*protocol.ObserverTick)

func (watch onTick) Tick(tick *protocol.ObserverTick)    { watch(tick) }
func (onTick) GameStarted(*protocol.ObserverGameStarted) {}
func (onTick) RoundEnded(*protocol.Standings)            {}
func (onTick) GameEnded(*protocol.Standings)             {}
