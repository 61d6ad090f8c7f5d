package protocol

import (
	"regexp"
	"testing"

	"pgregory.net/rapid"
)

func TestColorFromText(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]Color{
		"#000": Black, "#000000": Black, "#fff": White, "#FFFFFF": White,
		"#1aF": RGB(0x11AAFF), "#0a1B2c": RGB(0x0A1B2C),
		"": 0, "  ": 0,
		"red": malformed, "#": malformed, "#1234": malformed, "#12345": malformed, "#11223344": malformed,
		"1234567": malformed, "#GGG": malformed, "#+12": malformed, "#1_2": malformed, "#0x1": malformed,
	} {
		var got Color
		if err := got.UnmarshalText([]byte(text)); err != nil || got != want {
			t.Errorf("%q is %#x (%v), want %#x", text, got, err, want)
		}
	}
}

func TestEveryColorIsSafeToSend(t *testing.T) {
	t.Parallel()
	safe := regexp.MustCompile(`^#[0-9A-F]{6}$`)
	rapid.Check(t, func(t *rapid.T) {
		value := rapid.Uint32().Draw(t, "value")
		text, err := Color(value).MarshalText()
		if err != nil || !safe.Match(text) {
			t.Fatalf("%q, %v", text, err)
		}
		var back Color
		if err := back.UnmarshalText(text); err != nil || back != RGB(value) {
			t.Errorf("%q reads as %#x (%v)", text, back, err)
		}
	})
}

func TestOverFillsOnlyTheGaps(t *testing.T) {
	t.Parallel()
	under := Colors{RGB(1), RGB(2), RGB(3), RGB(4), RGB(5), RGB(6), RGB(7)}
	want := under
	want.Gun = Black
	if got := (Colors{Gun: Black}).Over(under); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
	if got := under.Over(want); got != under {
		t.Errorf("got %v, want %v", got, under)
	}
}
