package engine

import (
	"strings"
	"unicode/utf8"

	"devcontrolbot/internal/protocol"
)

// The limits of server 1.1.0 on team messages. What exceeds them is dropped.
const (
	maxTeamMessages     = 5
	maxTeamMessageRunes = 4096
)

// output is what a bot printed and drew.
type output struct{ stdOut, stdErr, graphics string }

// submit keeps the colours and graphics that the new intent leaves out.
func (t *tank) submit(intent *protocol.Intent) {
	colors, graphics := t.intent.Colors, t.intent.DebugGraphics
	t.intent = *intent
	t.intent.Colors = colors
	if intent.Colors != (protocol.Colors{}) {
		t.intent.Colors = intent.Over(colors)
	}
	if unlessBlank(intent.DebugGraphics) == "" {
		t.intent.DebugGraphics = graphics
	}
}

// relayOutput passes on everything in an intent that is not an order. Text is passed on once.
func (g *Game) relayOutput() {
	for _, t := range g.tanks {
		if !t.enabled() {
			continue
		}
		t.Colors = t.intent.Colors
		t.output = output{unlessBlank(t.intent.StdOut), unlessBlank(t.intent.StdErr), t.intent.DebugGraphics}
		for _, message := range t.intent.TeamMessages[:min(len(t.intent.TeamMessages), maxTeamMessages)] {
			g.deliver(t, message)
		}
		t.intent.StdOut, t.intent.StdErr, t.intent.TeamMessages = "", "", nil
	}
}

func (g *Game) deliver(sender *tank, message protocol.TeamMessage) {
	if utf8.RuneCountInString(message.Message) > maxTeamMessageRunes {
		return
	}
	for _, t := range g.tanks {
		if to := message.ReceiverID; to == nil && t != sender && t.side == sender.side || to != nil && *to == t.who.ID {
			g.tell(t, &protocol.Event{
				Type: protocol.KindTeamMessage, SenderID: sender.who.ID, Message: message.Message, MessageType: message.MessageType,
			})
		}
	}
}

func unlessBlank(text string) string {
	if text != "" && strings.TrimSpace(text) == "" {
		return ""
	}
	return text
}
