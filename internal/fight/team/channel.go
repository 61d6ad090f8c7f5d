// Package team lets teammates of ours work together: it carries their reports as team messages,
// shares out the enemies among their radars, and gives their guns a common target.
package team

import (
	"slices"

	"devcontrolbot/internal/fight/world"
	"devcontrolbot/internal/protocol"
)

// mostMessages is what server 1.1.0 passes on in a turn. Later ones allow more.
const mostMessages = 5

// Channel is one bot's link to its teammates, for one game.
type Channel struct {
	game    *protocol.Game
	peers   []int // the teammates that are known to be ours
	sent    int   // messages with a receiver
	reports []world.Report
}

// NewChannel returns a channel on which nobody has been heard yet.
func NewChannel(game *protocol.Game) *Channel { return &Channel{game: game} }

// Receive returns the reports in a tick, until the next call. It ignores every other message.
func (c *Channel) Receive(tick *protocol.Tick) []world.Report {
	c.reports = c.reports[:0]
	for i := range tick.Events {
		switch event := &tick.Events[i]; {
		case event.Type == protocol.KindScannedBot && marked(event.Direction):
			c.addPeer(event.ScannedBotID)
		case event.Type == protocol.KindTeamMessage && c.game.IsTeammate(event.SenderID):
			c.read(event.SenderID, event.Message)
		}
	}
	return c.reports
}

func (c *Channel) read(sender int, message string) {
	report, ours := decode(message)
	if !ours {
		return
	}
	report.Self.ID = sender
	c.reports = append(c.reports, report)
	c.addPeer(sender)
	for _, seen := range report.Scans { // this is how one droid finds another
		if marked(seen.Direction) {
			c.addPeer(seen.ID)
		}
	}
}

func (c *Channel) addPeer(id int) {
	if c.game.IsTeammate(id) && !slices.Contains(c.peers, id) {
		c.peers = append(c.peers, id)
	}
}

func (c *Channel) allOurs() bool { return len(c.peers) == len(c.game.TeammateIDs) }

// Send returns the messages that take a report to the teammates that are ours, and to no other. If
// that takes more messages than a turn allows, they take turns.
func (c *Channel) Send(report world.Report) []protocol.TeamMessage {
	if len(c.peers) == 0 {
		return nil
	}
	message := protocol.TeamMessage{MessageType: messageType, Message: encode(&report)}
	if c.allOurs() {
		return []protocol.TeamMessage{message}
	}
	messages := make([]protocol.TeamMessage, min(len(c.peers), mostMessages))
	for i := range messages {
		message.ReceiverID = new(c.peers[c.sent%len(c.peers)])
		messages[i] = message
		c.sent++
	}
	return messages
}
