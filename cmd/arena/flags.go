package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"

	"devcontrolbot/internal/arena/battle"
)

// count is a flag for a number of at least one.
func count(flags *flag.FlagSet, name string, value int, usage string) *int {
	if value > 0 {
		usage += fmt.Sprintf(" (default %d)", value)
	}
	flags.Func(name, "`number` of "+usage, func(text string) error {
		number, err := strconv.ParseInt(text, 10, 32)
		if err != nil || number < 1 {
			return errors.New("want a whole number, 1 or more")
		}
		value = int(number)
		return nil
	})
	return &value
}

func sizeFlag(flags *flag.FlagSet) (width, height *int) {
	width, height = new(int), new(int)
	flags.Func("size", "arena size, as `WIDTHxHEIGHT` (default the preset's)", func(size string) error {
		w, h, _ := strings.Cut(strings.NewReplacer("×", "x", "X", "x").Replace(size), "x")
		*width, _ = strconv.Atoi(w) // 0 if it is no number
		if *height, _ = strconv.Atoi(h); min(*width, *height) < 1 {
			return errors.New("want WIDTHxHEIGHT, as in 800x600")
		}
		return nil
	})
	return width, height
}

func seedFlag(flags *flag.FlagSet) *uint64 {
	seed := rand.Uint64N(1_000_000) // short enough to type again
	flags.Func("seed", "`number` that fixes the embedded engine's and built-in bots' luck (default random)", func(text string) (err error) {
		if seed, err = strconv.ParseUint(text, 10, 64); err != nil {
			return errors.New("want a whole number, 0 or more")
		}
		return nil
	})
	return &seed
}

// venueFlags returns the check to make after parsing.
func venueFlags(flags *flag.FlagSet, venue *battle.Venue) func() error {
	flags.StringVar(&venue.Jar, "jar", "", "play on the official server, started from this `file`")
	flags.StringVar(&venue.URL, "url", "", "play on the server running at this `URL`")
	flags.StringVar(&venue.BotSecret, "bot-secret", "", "`secret` for bots at --url (default $SERVER_SECRET)")
	flags.StringVar(&venue.ControllerSecret, "controller-secret", "", "`secret` for controllers at --url (default $CONTROLLER_SECRET)")
	return func() (err error) {
		switch {
		case venue.URL != "" && venue.Jar != "":
			return errors.New("give --jar or --url, not both")
		case venue.URL != "" && !strings.HasPrefix(venue.URL, "ws://") && !strings.HasPrefix(venue.URL, "wss://"):
			return errors.New("--url must begin with ws:// or wss://")
		case venue.URL != "":
			venue.BotSecret = cmp.Or(venue.BotSecret, os.Getenv("SERVER_SECRET"))
			venue.ControllerSecret = cmp.Or(venue.ControllerSecret, os.Getenv("CONTROLLER_SECRET"))
		case venue.BotSecret+venue.ControllerSecret != "":
			return errors.New("secrets go with --url")
		case venue.Jar != "":
			_, err = os.Stat(venue.Jar)
		}
		return err
	}
}

func printJSON[Report any](out io.Writer, report Report) error {
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "  ")
	return encoder.Encode(report)
}
