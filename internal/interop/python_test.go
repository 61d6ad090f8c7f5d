//go:build python

package interop

import (
	"strings"
	"testing"
	"time"

	"devcontrolbot/internal/arena/host"
	"devcontrolbot/internal/arena/match"
	"devcontrolbot/internal/arena/match/matchtest"
	"devcontrolbot/internal/arena/server"
	"devcontrolbot/internal/protocol"
)

// console collects what the bots of a battle print.
func (b *battle) console() *strings.Builder {
	var text strings.Builder
	b.Watchers = []match.Watcher{matchtest.OnTick(func(tick *protocol.ObserverTick) {
		for _, bot := range tick.Bots {
			text.WriteString(bot.StdOut)
		}
	})}
	return &text
}

func TestAPythonBotPlaysOnTheArenaServer(t *testing.T) {
	arena := matchtest.Serve(t, server.Options{BotSecrets: []string{"b"}, ControllerSecrets: []string{"c"}})
	b := newBattle(t, host.Venue{URL: arena.URL, BotSecret: "b", ControllerSecret: "c"}, "classic", 2, "testdata/Hunter", "sit", "devcontrolbot")
	b.Rules.Width, b.Rules.Height, b.Rules.TurnTimeoutMicros = 400, 400, int(matchtest.Patience/time.Microsecond)
	console := b.console()
	if hunter := b.play(t)[0]; hunter.Survival == 0 || hunter.Shots == 0 || *hunter.HitRate < 0.5 {
		t.Errorf("it did not hunt: %+v", hunter)
	}
	if !strings.Contains(console.String(), " died") {
		t.Errorf("it heard of no death: %q", console)
	}
}

func TestPythonTeammatesHearEveryMessage(t *testing.T) {
	b := newBattle(t, embedded, "classic", 1, "team:testdata/Talker + testdata/Talker + devcontrolbot --fight", "ram")
	console := b.console()
	b.play(t)
	for _, sender := range []string{"(1)", "(2)"} {
		for _, heard := range []string{"20 messages", "a batch of 100", "40000 letters"} {
			if line := heard + " from Talker 1.0 " + sender; strings.Count(console.String(), line) != 1 {
				t.Errorf("want %q once in:\n%s", line, console)
			}
		}
	}
	if strings.Count(console.String(), "letters from") != 2 {
		t.Errorf("our bot wrote to teammates that are not ours:\n%s", console)
	}
}

func TestAPythonBotRepeatsItsBattle(t *testing.T) {
	newBattle(t, embedded, "classic", 4, "testdata/Blocker", "circle").wantRepeatable(t)
}
