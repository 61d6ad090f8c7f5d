package protocol

import (
	"errors"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

const busyFrame = `{"turnNumber":7,"myId":1,"teammateIds":[2],"botState":{"energy":5,"bodyColor":"#FFF"},
"botStates":[{"id":1,"stdOut":"hi"},{"id":2,"x":1}],"bulletStates":[{"bulletId":1,"color":"#FFF"},{"power":2}],
"events":[{"x":1,"rammed":true,"bullet":{"power":1}},{"message":"m"},{"victimId":3}],"type":"TickEventForBot"}`

// reusable is a message that decodes into its own memory.
type reusable[Message any] interface {
	*Message
	Decode(frame []byte) error
}

func checkNothingLingers[Message any, Pointer reusable[Message]](t *testing.T, earlier, frame string) {
	t.Helper()
	var used, fresh Message
	_ = Pointer(&used).Decode([]byte(busyFrame))
	_ = Pointer(&used).Decode([]byte(earlier))
	if err := errors.Join(Pointer(&used).Decode([]byte(frame)), Pointer(&fresh).Decode([]byte(frame))); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(fresh, used, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("after %s: %s", earlier, diff)
	}
}

func TestDecodeKeepsNothingOfEarlierFrames(t *testing.T) {
	t.Parallel()
	for _, earlier := range []string{busyFrame, busyFrame[:len(busyFrame)-30], `{"events":[{}]}`, `{"events":null}`, `{"events":7}`} {
		for _, frame := range []string{`{}`, `{"botStates":[{},{}],"bulletStates":[{},{}],"events":[{},{},{}]}`} {
			checkNothingLingers[Inbound](t, earlier, frame)
			checkNothingLingers[Observed](t, earlier, frame)
		}
	}
}

// The server writes the type last, so a decoder that gave up early would lose the whole message.
func TestAFieldOfAnotherTypeCostsOnlyItself(t *testing.T) {
	t.Parallel()
	for _, field := range []string{"x", "message", "bullet", "victimId", "rammed", "results", "version", "teammateIds", "color", "botNames"} {
		for _, value := range []string{`null`, `true`, `1.5`, `1e999`, `"text"`, `[1,[{"a":"]"}]]`, `{"a":{"b":"}"}}`} {
			odd := `"` + field + `":` + value
			frame := `{` + odd + `,"events":[{` + odd + `,"hitBullet":{` + odd + `},"type":"New"},{"scannedBotId":2}],"type":"TickEventForBot"}`
			var m Inbound
			if err := m.Decode([]byte(frame)); err != nil || m.Type != KindTick || len(m.Events) != 2 || m.Events[1].ScannedBotID != 2 {
				t.Errorf("%s: error %v, type %q, %d events", odd, err, m.Type, len(m.Events))
			}
		}
	}
}
