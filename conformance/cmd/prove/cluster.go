package main

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"tableplay/core"
	"tableplay/core/api"
	"tableplay/core/release"
)

//go:embed testdata/Totals.java
var clusterJob string

// proveOnCluster submits an exported jar to a standalone cluster with two task managers, all on loopback.
func proveOnCluster() (tally, error) {
	result := tally{all: 1}
	request := api.Request{
		Program: clusterJob, Language: api.Java, Release: release.Default.String(), Detail: true,
		Streams: []api.StreamInput{{Name: "lines", Text: "ann,10\nbob,2\nann,5\n"}},
	}
	exported, err := core.Export(request)
	if err != nil {
		return result, err
	}
	dir, err := filepath.Abs(filepath.Join(*folder, "cluster"))
	if err != nil {
		return result, err
	}
	if log, err := runMaven(dir, exported, "package"); err != nil {
		fmt.Printf("the job for the cluster was not built: %v\n%.1500s\n", err, log)
		return result, nil
	}
	jars, err := distributionJars(release.Default.Recorded())
	if err != nil {
		return result, err
	}
	printed, err := submit(dir, jars)
	if err != nil {
		return result, fmt.Errorf("%w; the logs are in %s", err, dir)
	}
	if shown := core.Run(request).Console; shown != "" && slices.Equal(rowsOf(printed, "changelog"), rowsOf(shown, "changelog")) {
		result.agreed++
	} else {
		fmt.Printf("the cluster printed\n%s\nand tableplay showed\n%s\n", printed, shown)
	}
	return result, nil
}

// distributionJars returns the class path of Flink's lib folder. Maven Central lacks flink-dist, so it comes from Flink's own package on PyPI.
func distributionJars(version string) (string, error) {
	home, err := filepath.Abs(filepath.Join(*folder, "flink-"+version))
	lib := filepath.Join(home, "pyflink", "lib")
	if _, missing := os.Stat(filepath.Join(lib, "flink-dist-"+version+".jar")); err == nil && missing != nil {
		pip := exec.Command("python3", "-m", "pip", "install", "--quiet", "--upgrade", "--no-deps", "--target", home, "apache-flink-libraries=="+version)
		if log, err := pip.CombinedOutput(); err != nil {
			return "", fmt.Errorf("pip cannot fetch Flink's distribution: %w\n%.1500s", err, log)
		}
	}
	return filepath.Join(lib, "*"), err
}

// clusterConfig gives a task manager every size of memory, which Flink's start scripts would work out. Its timeouts allow for a busy machine.
const clusterConfig = `jobmanager.rpc.address: 127.0.0.1
jobmanager.bind-host: 127.0.0.1
jobmanager.rpc.port: %d
rest.address: 127.0.0.1
rest.bind-address: 127.0.0.1
rest.port: %d
taskmanager.host: 127.0.0.1
taskmanager.bind-host: 127.0.0.1
taskmanager.numberOfTaskSlots: 1
taskmanager.cpu.cores: 1
taskmanager.memory.framework.heap.size: 128m
taskmanager.memory.framework.off-heap.size: 128m
taskmanager.memory.task.heap.size: 128m
taskmanager.memory.task.off-heap.size: 0m
taskmanager.memory.network.min: 32m
taskmanager.memory.network.max: 32m
taskmanager.memory.managed.size: 64m
taskmanager.memory.jvm-metaspace.size: 256m
taskmanager.memory.jvm-overhead.min: 192m
taskmanager.memory.jvm-overhead.max: 192m
pekko.ask.timeout: 2 min
pekko.lookup.timeout: 2 min
heartbeat.timeout: 180000
rest.retry.max-attempts: 100
`

// submit starts the cluster, runs the folder's jar on it, stops it, and returns what the task managers printed.
// The client waits for the job manager, and the job for its two slots.
func submit(dir, jars string) (printed string, err error) {
	ports, err := freePorts(2)
	if err == nil {
		err = os.WriteFile(filepath.Join(dir, "config.yaml"), fmt.Appendf(nil, clusterConfig, ports[0], ports[1]), 0o644)
	}
	if err != nil {
		return "", err
	}
	ctx, stopListening := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stopListening()
	ctx, stop := context.WithTimeout(ctx, 10*time.Minute)
	var servers sync.WaitGroup
	defer servers.Wait()
	defer stop()
	for _, server := range [][2]string{
		{"jobmanager", "entrypoint.StandaloneSessionClusterEntrypoint"},
		{"taskmanager-1", "taskexecutor.TaskManagerRunner"},
		{"taskmanager-2", "taskexecutor.TaskManagerRunner"},
	} {
		started, err := startJava(ctx, dir, server[0], jars, "org.apache.flink.runtime."+server[1], "--configDir", dir)
		if err != nil {
			return "", err
		}
		servers.Go(func() {
			// Either it was killed, or it failed and the others would wait in vain.
			_ = started.Wait()
			stop()
		})
	}
	client, err := startJava(ctx, dir, "client", jars, "org.apache.flink.client.cli.CliFrontend", "run", filepath.Join(dir, "target", "job.jar"))
	if err == nil {
		err = client.Wait()
	}
	for _, name := range []string{"taskmanager-1", "taskmanager-2"} {
		out, unread := os.ReadFile(filepath.Join(dir, name+".out"))
		log, _ := os.ReadFile(filepath.Join(dir, name+".log"))
		printed, err = printed+string(out), errors.Join(err, unread)
		if err == nil && !strings.Contains(string(log), "from RUNNING to FINISHED") {
			err = fmt.Errorf("%s ran no task", name)
		}
	}
	return printed, err
}

// logConfig keeps Flink's log apart from what the job prints.
const logConfig = `rootLogger.level = INFO
rootLogger.appenderRef.log.ref = log
appender.log.type = Console
appender.log.name = log
appender.log.target = SYSTEM_ERR
`

// startJava starts one of Flink's processes, which ends with the context. Its output goes to NAME.out, and its log to NAME.log.
func startJava(ctx context.Context, dir, name, jars string, args ...string) (*exec.Cmd, error) {
	scratch := filepath.Join(dir, name)
	logFile := filepath.Join(scratch, "log4j.properties")
	if err := errors.Join(os.Mkdir(scratch, 0o755), os.WriteFile(logFile, []byte(logConfig), 0o644)); err != nil {
		return nil, err
	}
	options := []string{
		"-Xmx512m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-Duser.timezone=UTC", "-Djava.io.tmpdir=" + scratch,
		"-Dlog4j.configurationFile=" + logFile, "-cp", jars,
		// Pekko gives up after ten seconds, whatever Flink's own option says.
		"-Dpekko.remote.startup-timeout=5m", "-Dpekko.remote.classic.startup-timeout=5m",
	}
	for _, opened := range []string{"lang", "net", "io", "nio", "util", "time", "util.concurrent", "util.concurrent.atomic"} {
		options = append(options, "--add-opens=java.base/java."+opened+"=ALL-UNNAMED")
	}
	java := "java"
	if home := os.Getenv("JAVA_HOME"); home != "" {
		java = filepath.Join(home, "bin", java)
	}
	out, outErr := os.Create(scratch + ".out")
	log, logErr := os.Create(scratch + ".log")
	if err := errors.Join(outErr, logErr); err != nil {
		return nil, err
	}
	defer func() { _, _ = out.Close(), log.Close() }() // The process has its own handles.
	process := exec.CommandContext(ctx, java, append(options, args...)...)
	process.Stdout, process.Stderr, process.Env = out, log, append(os.Environ(), "FLINK_CONF_DIR="+dir)
	return process, process.Start()
}

// freePorts returns ports of loopback that nothing listens on, so that the job reaches no other cluster.
func freePorts(count int) (ports []int, err error) {
	for range count {
		listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
		if err != nil {
			return nil, err
		}
		defer func() { _ = listener.Close() }()
		ports = append(ports, listener.Addr().(*net.TCPAddr).Port)
	}
	return ports, nil
}
