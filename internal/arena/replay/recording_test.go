package replay

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"devcontrolbot/internal/arena/engine"
	"devcontrolbot/internal/protocol"
)

func TestRecordingHoldsEveryMessage(t *testing.T) {
	var want strings.Builder
	lines := json.NewEncoder(&want)
	check(t, lines.Encode(duel.started()))
	path := duel.save(t, "game.battle.gz", func(game *engine.Game) {
		check(t, lines.Encode(game.View()))
		if game.RoundOver() {
			check(t, lines.Encode(game.RoundEnded()))
		}
		if game.Over() {
			check(t, lines.Encode(game.GameEnded()))
		}
	})
	got := gunzip(t, path)
	if diff := cmp.Diff(want.String(), got); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
	if strings.Contains(got, "null") {
		t.Error("the official GUI skips a line with a null list")
	}
}

func TestUnfinishedGameIsRecordedAsAborted(t *testing.T) {
	file := create(t, "game.battle.gz")
	file.GameStarted(duel.started())
	file.RoundEnded(&protocol.Standings{Type: protocol.KindObserverRoundEnded})
	check(t, file.Commit())
	if got := gunzip(t, file.path); !strings.HasSuffix(got, abortLine) {
		t.Errorf("got %s", got)
	}
}
