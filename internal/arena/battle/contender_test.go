package battle

import (
	"slices"
	"testing"
)

func TestParseContenders(t *testing.T) {
	contenders, err := ParseContenders("walls", " walls ", "devcontrolbot --fight", "walls", "python3 bot.py")
	must(t, err)
	var names []string
	for i, contender := range contenders {
		names = append(names, contender.Name)
		if isCommand := i == 4; (contender.NewPlayer == nil) != isCommand || (contender.Command.Args != nil) != isCommand {
			t.Errorf("got %+v", contender)
		}
	}
	if want := []string{"walls", "walls (2)", "devcontrolbot --fight", "walls (3)", "python3 bot.py"}; !slices.Equal(names, want) {
		t.Errorf("got %q, want %q", names, want)
	}
}

func TestMistakenContenders(t *testing.T) {
	for text, want := range map[string]string{
		"wals":                     "devcontrolbot, sit, walls, circle, ram, wander",
		"":                         "no such folder or command",
		"devcontrolbot --gun=nope": "must be one of none, linear",
		"devcontrolbot --wait":     "-wait (here it takes --fight, --gun",
		"devcontrolbot fight":      `"fight" is not a flag`,
	} {
		_, err := ParseContenders("sit", text)
		wantError(t, err, `bot "`+text+`"`, want)
	}
}
