package engine

import (
	"strings"
	"unicode/utf16"

	"devcontrolbot/internal/protocol"
)

// The limits of server 1.1.0 on team messages. What exceeds them is dropped.
const (
	maxTeamMessages      = 5
	maxTeamMessageLength = 4096 // as Java counts, in UTF-16
)

// output is what a bot printed and drew.
type output struct{ stdOut, stdErr, graphics string }

// submit keeps the colours, graphics and text that the new intent leaves out. Text is still
// waiting if the tank is disabled.
func (t *tank) submit(intent *protocol.Intent) {
	colors, kept := t.intent.Colors, output{t.intent.StdOut, t.intent.StdErr, t.intent.DebugGraphics}
	t.intent = *intent
	t.intent.Colors = colors
	if intent.Colors != (protocol.Colors{}) {
		t.intent.Colors = intent.Over(colors)
	}
	t.intent.StdOut, t.intent.StdErr = ifBlank(intent.StdOut, kept.stdOut), ifBlank(intent.StdErr, kept.stdErr)
	t.intent.DebugGraphics = ifBlank(intent.DebugGraphics, kept.graphics)
}

// relayOutput passes on everything in an intent that is not an order. Text is passed on once.
func (g *Game) relayOutput() {
	for _, t := range g.tanks {
		if !t.enabled() {
			continue
		}
		t.Colors = t.intent.Colors
		t.output = output{t.intent.StdOut, t.intent.StdErr, t.intent.DebugGraphics}
		for _, message := range t.intent.TeamMessages[:min(len(t.intent.TeamMessages), maxTeamMessages)] {
			g.deliver(t, message)
		}
		t.intent.StdOut, t.intent.StdErr, t.intent.TeamMessages = "", "", nil
	}
}

func (g *Game) deliver(sender *tank, message protocol.TeamMessage) {
	if len(utf16.Encode([]rune(message.Message))) > maxTeamMessageLength {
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

func ifBlank(text, fallback string) string {
	if strings.TrimSpace(text) == "" {
		return fallback
	}
	return text
}
