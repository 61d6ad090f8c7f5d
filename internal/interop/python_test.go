//go:build python

package interop

import (
	"strings"
	"testing"

	"devcontrolbot/internal/arena/battle"
	"devcontrolbot/internal/arena/battle/battletest"
	"devcontrolbot/internal/arena/server"
	"devcontrolbot/internal/protocol"
)

func TestAPythonBotPlaysOnTheArenaServer(t *testing.T) {
	arena := battletest.Serve(t, server.Options{BotSecrets: []string{"b"}, ControllerSecrets: []string{"c"}})
	s := series(t, battle.Venue{URL: arena.URL, BotSecret: "b", ControllerSecret: "c"}, "classic", 2, "testdata/Hunter", "sit", "devcontrolbot")
	s.Setup.ArenaWidth, s.Setup.ArenaHeight = 400, 400
	var console strings.Builder
	s.Watchers = []battle.Watcher{battletest.OnTick(func(tick *protocol.ObserverTick) {
		for _, bot := range tick.Bots {
			console.WriteString(bot.StdOut)
		}
	})}
	if hunter := play(t, s)[0]; hunter.Survival == 0 || hunter.Shots == 0 || *hunter.HitRate < 0.5 {
		t.Errorf("it did not hunt: %+v", hunter)
	}
	if !strings.Contains(console.String(), " died") {
		t.Errorf("it heard of no death: %q", console.String())
	}
}
