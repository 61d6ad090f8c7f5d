package main

import (
	"context"
	"flag"
	"io"
	"path/filepath"
	"strings"

	"devcontrolbot/internal/arena/replay"
)

func replayCommand(*flag.FlagSet) action {
	return func(ctx context.Context, paths []string, _ io.Writer) error {
		if len(paths) != 2 || !strings.EqualFold(filepath.Ext(paths[1]), ".html") {
			return misuse("replay needs a recording and the .html page to write, as in: arena replay game.battle.gz game.html")
		}
		page, err := replay.Create(paths[1])
		if err != nil {
			return usageError{err}
		}
		defer page.Discard()
		if err := replay.Convert(ctx, paths[0], page); err != nil {
			return err
		}
		return page.Commit()
	}
}
