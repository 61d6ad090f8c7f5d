package protocol

import (
	"errors"

	"github.com/goccy/go-json"
)

// Inbound has room for every message that a bot receives. The server writes the type last, so
// this is what lets a frame be parsed once.
type Inbound struct {
	Tick
	Game
	SessionID string  `json:"sessionId"`
	Version   string  `json:"version"`
	Results   Results `json:"results"`
}

// Decode replaces the message with a frame's, reusing its lists. A field of an unexpected type is
// left zero, because a later server may use the same name in a message or event that we ignore.
func (m *Inbound) Decode(frame []byte) error {
	clear(m.Bullets)
	clear(m.Events)
	*m = Inbound{Tick: Tick{Bullets: m.Bullets[:0], Events: m.Events[:0]}}
	err := json.Unmarshal(frame, m)
	if _, mistyped := errors.AsType[*json.UnmarshalTypeError](err); mistyped {
		return nil
	}
	return err
}
