package transcript

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"

	"devcontrolbot/internal/physics"
	"devcontrolbot/internal/protocol"
)

// tolerance allows for sines and cosines, whose last bit differs between Go and Java.
const tolerance = 1e-6

// mismatch is the first field in which a message of the engine differs from the recorded one.
type mismatch struct{ field, recorded, computed string }

func compare[Message any](whose string, recorded, computed *Message) error {
	if m := differ(reflect.ValueOf(recorded), reflect.ValueOf(computed), false); m != nil {
		return fmt.Errorf("%s, field %s: recorded %s, engine %s", whose, strings.TrimPrefix(m.field, "."), m.recorded, m.computed)
	}
	return nil
}

// differ walks the wire types by reflection, so that no field can be forgotten.
func differ(recorded, computed reflect.Value, isAngle bool) *mismatch {
	switch recorded.Kind() {
	case reflect.Pointer:
		if !recorded.IsNil() {
			return differ(recorded.Elem(), computed.Elem(), false)
		}
	case reflect.Struct:
		return differInFields(recorded, computed)
	case reflect.Slice:
		return differInElements(recorded, computed)
	case reflect.Float64:
		gap := recorded.Float() - computed.Float()
		if math.Abs(gap) <= tolerance || isAngle && math.Abs(physics.Relative(gap)) <= tolerance {
			return nil
		}
	default:
		if recorded.Equal(computed) {
			return nil
		}
	}
	return &mismatch{recorded: fmt.Sprintf("%#v", recorded), computed: fmt.Sprintf("%#v", computed)}
}

func differInFields(recorded, computed reflect.Value) *mismatch {
	for i := range recorded.NumField() {
		field := recorded.Type().Field(i)
		if m := differ(recorded.Field(i), computed.Field(i), strings.HasSuffix(field.Name, "Direction")); m != nil {
			if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" {
				m.field = "." + name + m.field
			}
			return m
		}
	}
	return nil
}

func differInElements(recorded, computed reflect.Value) *mismatch {
	for i := range min(recorded.Len(), computed.Len()) {
		if m := differ(recorded.Index(i), computed.Index(i), false); m != nil {
			m.field = fmt.Sprintf("[%d]%s", i, m.field)
			return m
		}
	}
	if recorded.Len() != computed.Len() {
		return &mismatch{recorded: fmt.Sprint(recorded.Len(), " entries"), computed: fmt.Sprint(computed.Len())}
	}
	return nil
}

// inOrder is a bot's tick with its lists sorted: the server sends them in the order of a hash.
func inOrder(tick protocol.Tick) *protocol.Tick {
	tick.Bullets = slices.SortedFunc(slices.Values(tick.Bullets), oldestFirst)
	tick.Events = slices.SortedFunc(slices.Values(tick.Events), func(a, b protocol.Event) int {
		return cmp.Or(
			cmp.Compare(a.Type, b.Type), a.ScannedBotID-b.ScannedBotID, a.VictimID-b.VictimID, a.Bullet.ID-b.Bullet.ID,
			a.HitBullet.ID-b.HitBullet.ID, a.SenderID-b.SenderID, cmp.Compare(a.Message, b.Message),
			cmp.Compare(a.MessageType, b.MessageType),
		)
	})
	return &tick
}

func oldestFirst(a, b protocol.Bullet) int { return a.ID - b.ID }
