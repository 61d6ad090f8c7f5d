package battle

import (
	"testing"
	"testing/synctest"
	"time"

	"devcontrolbot/internal/protocol"
)

func TestOnlyUnbrokenSkippingIsAHang(t *testing.T) {
	for between, hung := range map[protocol.Kind]bool{protocol.KindSkippedTurn: true, protocol.KindRoundStarted: false} {
		synctest.Test(t, func(t *testing.T) {
			tap := tap{entrant: &entrant{end: func() {}}}
			tap.hear(protocol.KindSkippedTurn, "")
			time.Sleep(2 * hangTimeout)
			tap.hear(between, "")
			tap.hear(protocol.KindSkippedTurn, "")
			if verdict := tap.entrant.verdict(); (verdict != "") != hung {
				t.Errorf("with a %s between two skips: %q", between, verdict)
			}
		})
	}
}
