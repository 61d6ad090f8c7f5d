package server

import (
	"encoding/json"
	"strings"
	"testing"

	"devcontrolbot/internal/protocol"
)

// FuzzFrames has a peer of each role send a frame during a game. A panic is what it looks for.
func FuzzFrames(f *testing.F) {
	for _, number := range []string{"1", "-0.0", "5e-324", "1.7976931348623157e308", "-1.7976931348623157e308", "1e999", "-9223372036854775808", "9223372036854775807", "NaN", "null"} {
		for _, frame := range []string{
			`{"type":"BotIntent","targetSpeed":#,"turnRate":#,"gunTurnRate":#,"radarTurnRate":#,"firepower":#}`,
			`{"type":"BotIntent","bodyColor":#,"teamMessages":[null,{"message":"","receiverId":#}]}`,
			`{"type":"BotHandshake","sessionId":"SESSION","name":"n","version":"1","teamId":1,"initialPosition":{"x":#}}`,
			`{"type":"BotHandshake","sessionId":"SESSION","name":"n","version":"1","teamId":#,"authors":null}`,
			`{"type":"ChangeTps","tps":#}`,
			`{"type":"BotPolicyUpdate","botId":#,"debuggingEnabled":true}`,
			startGame(`"gunCoolingRate":#`), startGame(`"maxInactivityTurns":#,"minNumberOfParticipants":#,"numberOfRounds":#`),
			startGame(`"arenaWidth":#`), startGame(`"turnTimeout":#`),
		} {
			f.Add(strings.ReplaceAll(frame, "#", number))
		}
	}
	f.Fuzz(func(t *testing.T, frame string) {
		inBubble(t, Options{}, func(f *fixture) {
			f.setup.GunCoolingRate = 3
			first, second := f.duel()
			newcomer, sessionID := f.connect()
			newcomer.say(strings.ReplaceAll(frame, "SESSION", sessionID))
			f.controller.say(frame)
			allSay(protocol.KindBotReady, first, second, newcomer)
			for range 5 {
				first.say(frame)
				second.sayKind(protocol.KindIntent)
			}
			for _, c := range []*client{f.controller, first, second, newcomer} {
				for _, heard := range c.heard {
					if !json.Valid([]byte(heard)) {
						f.Fatalf("the server sent %s", heard)
					}
				}
			}
		})
	})
}

// startGame picks the fuzz target's bots, and lets fields override a playable setup.
func startGame(fields string) string {
	return `{"type":"StartGame","botAddresses":[{"host":"memory","port":2},{"host":"memory","port":3},{"host":"memory","port":4}],` +
		`"gameSetup":{"arenaWidth":150,"arenaHeight":50,"numberOfRounds":1,"turnTimeout":1,"readyTimeout":1,` + fields + `}}`
}
