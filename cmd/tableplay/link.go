package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"tableplay/core"
	"tableplay/core/api"
	"tableplay/internal/link"
)

func newLinkCommand() *cobra.Command {
	var flags programFlags
	var base string
	var blank bool
	command := &cobra.Command{
		Use:   "link FILE",
		Short: "Print a link that opens a program and its data in the playground",
		Long:  "Print a link that opens a program and its data in the playground. The link holds them itself: nothing is uploaded.",
		Args:  exactly(1, "the program to share"),
		RunE: func(command *cobra.Command, args []string) error {
			if !isWebAddress(base) {
				return fmt.Errorf("--base %s: write the whole address, such as https://example.org/play/", base)
			}
			request, err := flags.request(args[0], command.InOrStdin())
			if err != nil {
				return err
			}
			state, err := stateOf(request)
			if err != nil {
				return err
			}
			if secrets := link.BlankSecrets(state); blank {
				state = secrets.Blanked
			} else if len(secrets.Found) > 0 {
				command.PrintErrf("warning: the link holds what looks like a password or a token; --blank-secrets leaves it out:\n  %s\n",
					strings.Join(secrets.Found, "\n  "))
			}
			fragment, err := link.Encode(state)
			if err != nil {
				return err
			}
			page, _, _ := strings.Cut(base, "#")
			_, err = fmt.Fprintf(command.OutOrStdout(), "%s#%s\n", page, fragment)
			return err
		},
	}
	flags.register(command)
	command.Flags().StringVar(&base, "base", "http://"+defaultAddress+"/", "the playground's `URL`")
	command.Flags().BoolVar(&blank, "blank-secrets", false, "replace what looks like a password or a token by "+link.Blank)
	return command
}

// stateOf returns a request's state, with the content of its data files.
func stateOf(request api.Request) (api.State, error) {
	state := api.State{
		Program: request.Program, Language: request.Language, Release: request.Release, Files: request.Files,
		Options: request.Options, Events: request.Events, Table: request.Table,
	}
	// Whoever opens the link has a clock of their own.
	state.Options.Clock, state.Options.Seed = 0, 0
	for _, input := range request.Streams {
		text, err := core.StreamText(input, link.MaxStateBytes)
		if err != nil {
			return state, err
		}
		input.Text, input.Open, input.Read.Encoding = text, nil, ""
		state.Streams = append(state.Streams, input)
	}
	return state, nil
}

// isLink reports whether a command's argument is a link rather than a file.
func isLink(argument string) bool {
	if strings.HasPrefix(argument, "http://") || strings.HasPrefix(argument, "https://") {
		return true
	}
	_, err := os.Stat(argument)
	return err != nil && link.Is(argument) && !strings.HasSuffix(argument, ".java") && !strings.HasSuffix(argument, ".scala")
}

// openLink returns the request of a long link, or of a short one, which it looks up at the link's own server.
func openLink(address string) (api.Request, error) {
	if at := strings.LastIndex(address, "/s/"); at >= 0 && !strings.Contains(address, "#") {
		var err error
		if address, err = fetchFragment(address[:at] + "/api/links/" + address[at+len("/s/"):]); err != nil {
			return api.Request{}, fmt.Errorf("the short link cannot be opened: %w", err)
		}
	}
	state, err := link.Decode(address)
	if err != nil {
		return api.Request{}, fmt.Errorf("the link cannot be opened. %w", err)
	}
	return state.Request(), nil
}

func fetchFragment(address string) (string, error) {
	patience, cancel := context.WithTimeout(context.Background(), 20*time.Second)
	defer cancel()
	request, err := http.NewRequestWithContext(patience, http.MethodGet, address, nil)
	if err != nil {
		return "", err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return "", err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return "", fmt.Errorf("its server answers %d %s", response.StatusCode, http.StatusText(response.StatusCode))
	}
	var stored struct{ Fragment string }
	if json.NewDecoder(io.LimitReader(response.Body, link.MaxFragmentBytes)).Decode(&stored) != nil {
		return "", errors.New("its server is not a tableplay server")
	}
	return stored.Fragment, nil
}
