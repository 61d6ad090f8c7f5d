package battle

import (
	"bytes"
	"errors"
	"fmt"
	"time"

	"github.com/goccy/go-json"

	"devcontrolbot/internal/arena/wire"
	"devcontrolbot/internal/protocol"
)

// hangTimeout is how long a bot may skip every turn. Each costs everyone the whole turn timeout.
const hangTimeout = 3 * time.Second

// tap sits on the connection of one bot. It learns which session is that bot's, counts the skipped
// turns that servers tell only the bot, and keeps out the nonsense that freezes the official server.
type tap struct {
	wire.Conn
	entrant    *entrant
	shookHands bool
}

// Write passes on a frame from the server.
func (t *tap) Write(frame []byte) error {
	// Ticks are nearly all of the traffic, and are not worth parsing.
	if !bytes.Contains(frame, []byte(`"botState"`)) {
		var message struct {
			protocol.Header
			SessionID string `json:"sessionId"`
		}
		if json.Unmarshal(frame, &message) == nil && t.entrant.hear(message.Type, message.SessionID) {
			t.entrant.blame(fmt.Sprintf("hung: it answered nothing for %v, and was cut off", hangTimeout))
			t.Conn.Close(nil)
		}
	}
	return t.Conn.Write(frame)
}

// Read passes on a frame from the bot, with an empty intent in place of nonsense.
func (t *tap) Read() ([]byte, error) {
	frame, err := t.Conn.Read()
	if errors.Is(err, wire.ErrHugeFrame) {
		t.entrant.blame(fmt.Sprintf("sent %v, and was cut off", err))
	}
	if err != nil {
		t.entrant.leave()
		return nil, err
	}
	t.entrant.skippingSince.Store(nil)
	if !t.shookHands {
		t.shookHands = true
		return frame, nil
	}
	if err := new(protocol.Intent).Merge(frame); err != nil {
		t.entrant.blame(fmt.Sprintf("sent %v", err))
		return wire.Encode(&protocol.Header{Type: protocol.KindIntent}), nil
	}
	return frame, nil
}

// Close notes why the server turned the bot away, if it did.
func (t *tap) Close(refusal error) {
	if refusal != nil {
		t.entrant.blame(fmt.Sprintf("was refused by the server: %q", refusal))
	}
	t.entrant.leave()
	t.Conn.Close(refusal)
}
