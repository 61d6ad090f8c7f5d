package replay

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// Like the official recorder's, these lines have the type last and fields that we do not know.
const (
	startLine = `{"gameSetup":{"arenaWidth":800,"arenaHeight":600,"numberOfRounds":1},` +
		`"participants":[{"id":1,"name":"one","debuggerAttached":false}],"type":"GameStartedEventForObserver"}` + "\n"
	tickLine = `{"roundNumber":1,"turnNumber":1,"botStates":[{"id":1,"x":1e300,"bodyColor":"red"},{"id":9}],` +
		`"bulletStates":[{"power":3}],"events":[{"scannedByBotId":9,"type":"ScannedBotEvent"}],"type":"TickEventForObserver"}` + "\n"
	endLine   = `{"numberOfRounds":1,"results":[{"id":1,"rank":1}],"type":"GameEndedEventForObserver"}` + "\n"
	abortLine = `{"type":"GameAbortedEvent"}` + "\n"
)

func TestConvertGivesWhatWasSavedLive(t *testing.T) {
	game := testGame{hostileNames, 2, 400}
	recordingPath := game.save(t, "game.battle.gz")
	for _, name := range fileNames {
		file := create(t, name)
		check(t, Convert(t.Context(), recordingPath, file))
		check(t, file.Commit())
		if !bytes.Equal(read(t, file.path), read(t, game.save(t, name))) {
			t.Errorf("the converted %s differs", name)
		}
	}
}

func TestConvertJudgesItsInput(t *testing.T) {
	whole := gzipped(t, startLine+tickLine+endLine)
	for name, test := range map[string]struct {
		content []byte
		want    string // in the error, if there must be one
	}{
		"whole":                {whole, ""},
		"aborted":              {gzipped(t, startLine+tickLine+abortLine), ""},
		"aborted at once":      {gzipped(t, startLine+abortLine), ""},
		"unknown message":      {gzipped(t, startLine+"\r\n"+`{"type":"New"}`+"\n"+endLine), ""},
		"empty":                {nil, "not a gzipped recording"},
		"plain text":           {[]byte(startLine), "not a gzipped recording"},
		"cut in half":          {whole[:len(whole)/2], "truncated or damaged"},
		"without its checksum": {whole[:len(whole)-6], "truncated or damaged"},
		"without an end":       {gzipped(t, startLine+tickLine), "truncated after 2 lines"},
		"a broken line":        {gzipped(t, startLine+tickLine[:40]), "line 2: not JSON"},
		"a transcript":         {gzipped(t, `{"peer":"observer","dir":"in","msg":{}}`), "line 1: not a recording"},
		"no arena":             {gzipped(t, strings.Replace(startLine, "800", "0", 1)), "line 1: an arena's sides"},
		"two games":            {gzipped(t, startLine+endLine+startLine), "line 3: a file holds only one game"},
		"a late turn":          {gzipped(t, startLine+endLine+tickLine), "line 3: a message after the end"},
		"an endless line":      {gzipped(t, strings.Repeat(" ", maxLineBytes)), "line 1: longer than the limit"},
	} {
		t.Run(name, func(t *testing.T) {
			path, file := filepath.Join(t.TempDir(), "in.battle.gz"), create(t, "game.html")
			check(t, os.WriteFile(path, test.content, 0o666))
			if err := Convert(t.Context(), path, file); test.want != "" {
				wantError(t, err, path+": "+test.want)
			} else {
				check(t, errors.Join(err, file.Commit()))
			}
		})
	}
}

func TestConvertStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := Convert(ctx, duel.save(t, "game.battle.gz"), create(t, "game.html")); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// FuzzFeed checks that whatever is accepted can be saved in both formats.
func FuzzFeed(f *testing.F) {
	f.Add(startLine + tickLine + tickLine + endLine)
	f.Add(startLine + abortLine)
	f.Fuzz(func(t *testing.T, text string) {
		for _, format := range []format{newRecording(io.Discard), newPage(io.Discard)} {
			file := &File{format: format}
			if feed(t.Context(), strings.NewReader(text), file) != nil {
				return
			}
			check(t, errors.Join(file.err, format.finish()))
		}
	})
}

func gzipped(t *testing.T, text string) []byte {
	t.Helper()
	var packed bytes.Buffer
	packer := newPacker(&packed)
	_, err := io.WriteString(packer, text)
	check(t, errors.Join(err, packer.Close()))
	return packed.Bytes()
}
