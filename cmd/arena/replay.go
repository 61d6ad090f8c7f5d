package main

import (
	"context"
	"flag"
	"io"

	"devcontrolbot/internal/arena/replay"
)

func replayCommand(*flag.FlagSet) action {
	return func(ctx context.Context, paths []string, _ io.Writer) error {
		if len(paths) != 2 {
			return misuse("replay needs a recording and the page to write, as in: arena replay game.battle.gz game.html")
		}
		page, err := replay.Create(paths[1])
		if err != nil {
			return err
		}
		defer page.Discard()
		if err := replay.Convert(ctx, paths[0], page); err != nil {
			return err
		}
		return page.Commit()
	}
}
