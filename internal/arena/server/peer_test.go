package server

import (
	"fmt"
	"strings"
	"testing"

	"devcontrolbot/internal/protocol"
)

func TestHandshakes(t *testing.T) {
	const bot, observer, controller = protocol.KindBotHandshake, protocol.KindObserverHandshake, protocol.KindControllerHandshake
	inBubble(t, Options{BotSecrets: []string{"b1", "b2"}, ControllerSecrets: []string{"c"}}, func(f *fixture) {
		for _, test := range []struct {
			hello   protocol.Handshake
			refusal string
		}{
			{protocol.Handshake{Type: bot, Secret: "b2"}, "<nil>"},
			{protocol.Handshake{Type: bot}, protocol.InvalidSecret},
			{protocol.Handshake{Type: bot, Secret: "c"}, protocol.InvalidSecret},
			{protocol.Handshake{Type: bot, Secret: "b1", SessionID: "another"}, protocol.MissingSession},
			{protocol.Handshake{Type: observer, Secret: "c"}, "<nil>"},
			{protocol.Handshake{Type: observer, Secret: "b1"}, protocol.InvalidSecret},
			{protocol.Handshake{Type: controller, Secret: "b1"}, protocol.InvalidSecret},
		} {
			if got := fmt.Sprint(f.join(test.hello).refusal); got != test.refusal {
				f.Errorf("%+v: refused with %s, want %s", test.hello, got, test.refusal)
			}
		}
		admitted := f.join(protocol.Handshake{Type: controller, Secret: "c"})
		if list := last[protocol.BotList](admitted, protocol.KindBotListUpdate); len(list.Bots) != 1 {
			f.Errorf("listed %+v, want the one bot", list.Bots)
		}
		if told := strings.Join(admitted.heard, "") + f.log.String(); strings.Contains(told, `"b2"`) || strings.Contains(told, "=b2") {
			f.Errorf("a secret got out: %s", told)
		}
	})
}

func TestHandshakeNeedsAName(t *testing.T) {
	inBubble(t, Options{}, func(f *fixture) {
		nameless, sessionID := f.connect()
		nameless.say(`{"type":"BotHandshake","sessionId":"` + sessionID + `"}`)
		if nameless.refusal == nil {
			f.Error("it was admitted")
		}
	})
}

func TestBotListFollowsBots(t *testing.T) {
	inBubble(t, Options{}, func(f *fixture) {
		first, second := f.bot(), f.bot()
		first.hangUp()
		f.controller.want(protocol.KindBotListUpdate, 4)
		if list := last[protocol.BotList](f.controller, protocol.KindBotListUpdate); len(list.Bots) != 1 || list.Bots[0].BotAddress != second.Address() {
			f.Errorf("listed %+v", list.Bots)
		}
	})
}

func TestOnlyAControllerCommands(t *testing.T) {
	inBubble(t, Options{}, func(f *fixture) {
		bot, _ := f.duel()
		stranger, _ := f.connect()
		allSay(protocol.KindStopGame, bot, stranger, f.join(protocol.Handshake{Type: protocol.KindObserverHandshake}))
		f.controller.want(protocol.KindGameAborted, 0)
		f.wantLogged("only a controller may")
		f.controller.sayKind(protocol.KindStopGame)
		f.controller.want(protocol.KindGameAborted, 1)
		pass(readyTimeout)
		f.wantTurn(1)
	})
}

func TestWhatItLacksIsLogged(t *testing.T) {
	inBubble(t, Options{}, func(f *fixture) {
		if last[protocol.ServerHandshake](f.controller, protocol.KindServerHandshake).Features.BreakpointMode {
			f.Error("it offers breakpoints")
		}
		f.start(f.bot(), f.join(protocol.Handshake{Identity: protocol.Identity{InitialPosition: &protocol.InitialPosition{X: new(50.0)}}}))
		f.wantLogged("initial position, which this server lacks")
		f.order(protocol.Command{Type: protocol.KindBotPolicyUpdate, BotID: 1, BreakpointEnabled: true})
		f.wantLogged("breakpoint mode, which this server lacks")
		pass(turnTimeout)
		f.wantTurn(2)
	})
}

func TestNonsenseIsAnEmptyAnswer(t *testing.T) {
	for _, field := range []string{`"turnRate":NaN`, `"turnRate":"NaN"`, `"turnRate":1e999`, `"bodyColor":"red"`, `"`} {
		inBubble(t, Options{}, func(f *fixture) {
			rogue, other := f.duel()
			rogue.say(`{"type":"BotIntent","targetSpeed":8,` + field + `}`)
			other.sayKind(protocol.KindIntent)
			f.wantTurn(2)
			f.wantLogged("ignored a message")
			if speed := rogue.tick().BotState.Speed; speed != 0 {
				f.Errorf("with %s it drove at %v", field, speed)
			}
		})
	}
}
