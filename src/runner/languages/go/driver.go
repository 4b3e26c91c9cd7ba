// Calls a Go `solution`. Each case runs in a new process of this same program.
// Every name here has a prefix, since the solution shares the package.
package main

import (
	gridcheckJSON "encoding/json"
	gridcheckFmt "fmt"
	gridcheckIO "io"
	gridcheckOS "os"
	gridcheckExec "os/exec"
	gridcheckSignal "os/signal"
	gridcheckReflect "reflect"
	gridcheckRuntime "runtime"
	gridcheckDebug "runtime/debug"
	gridcheckSyscall "syscall"
)

var gridcheckFiles = []*gridcheckOS.File{
	gridcheckOS.NewFile(3, "start"), gridcheckOS.NewFile(4, "done"),
	gridcheckOS.NewFile(5, "request"), gridcheckOS.NewFile(6, "report"),
}

func gridcheckDescribe(kind gridcheckReflect.Type) string {
	switch name := kind.Kind().String(); {
	case name == "slice":
		return "[" + gridcheckDescribe(kind.Elem())
	case name == "string":
		return "text"
	case name == "bool":
		return "boolean"
	case kind.Kind() >= gridcheckReflect.Int && kind.Kind() <= gridcheckReflect.Float64:
		return gridcheckFmt.Sprint(name[:1], kind.Bits())
	}
	return kind.String()
}

// A nil slice is an empty one, where JSON would make it null.
func gridcheckPlain(value gridcheckReflect.Value) interface{} {
	if value.Kind() == gridcheckReflect.Map {
		pairs := []interface{}{}
		for _, key := range value.MapKeys() {
			pairs = append(pairs, []interface{}{gridcheckPlain(key), gridcheckPlain(value.MapIndex(key))})
		}
		return map[string]interface{}{"map": pairs}
	}
	if value.Kind() != gridcheckReflect.Slice && value.Kind() != gridcheckReflect.Array {
		return value.Interface()
	}
	items := make([]interface{}, value.Len())
	for index := range items {
		items[index] = gridcheckPlain(value.Index(index))
	}
	return items
}

func gridcheckCall(function gridcheckReflect.Value, withArguments bool) {
	var texts []gridcheckJSON.RawMessage
	_ = gridcheckJSON.NewDecoder(gridcheckIO.NewSectionReader(gridcheckFiles[2], 0, 1<<40)).Decode(&texts)
	arguments := make([]gridcheckReflect.Value, len(texts))
	for index, text := range texts {
		argument := gridcheckReflect.New(function.Type().In(index))
		_ = gridcheckJSON.Unmarshal(text, argument.Interface())
		arguments[index] = argument.Elem()
	}
	// As deep as the other languages may go, and not the gigabyte that Go allows.
	var stack gridcheckSyscall.Rlimit
	if gridcheckSyscall.Getrlimit(gridcheckSyscall.RLIMIT_STACK, &stack) == nil {
		gridcheckDebug.SetMaxStack(int(stack.Cur))
	}
	var answer interface{}
	if results := function.Call(arguments); len(results) > 0 {
		answer = gridcheckPlain(results[0])
	}
	if withArguments {
		changed := []interface{}{}
		for _, argument := range arguments {
			changed = append(changed, gridcheckPlain(argument))
		}
		answer = append(changed, answer)
	}
	text, failure := gridcheckJSON.Marshal(answer)
	if failure != nil {
		text, _ = gridcheckJSON.Marshal(map[string]string{"other": gridcheckFmt.Sprint(answer)})
	}
	gridcheckFmt.Fprintf(gridcheckFiles[3], "answer %s\n", text)
}

func main() {
	function := gridcheckReflect.ValueOf(solution)
	if len(gridcheckOS.Args) > 1 {
		gridcheckCall(function, gridcheckOS.Args[1] == "a")
		return
	}
	types := map[bool]string{true: "void", false: "any"}[function.Type().NumOut() == 0]
	for index := 0; index < function.Type().NumIn(); index++ {
		types += "\t" + gridcheckDescribe(function.Type().In(index))
	}
	gridcheckFmt.Fprintf(gridcheckFiles[3], "types 0\t%s\n", types)
	// Only the case's process is to print its stacks, or the two would be interleaved.
	quit := make(chan gridcheckOS.Signal, 1)
	gridcheckSignal.Notify(quit, gridcheckSyscall.SIGQUIT)
	go func() {
		<-quit
		gridcheckOS.Exit(2)
	}()
	unitsPerKB := map[bool]int64{false: 1, true: 1024}[gridcheckRuntime.GOOS == "darwin"]
	gridcheckFmt.Fprintln(gridcheckFiles[1], 0, 0)
	for mode := []byte{0}; ; {
		if _, failure := gridcheckFiles[0].Read(mode); failure != nil {
			return
		}
		child := gridcheckExec.Command(gridcheckOS.Args[0], string(mode))
		child.Stdout, child.Stderr, child.ExtraFiles = gridcheckOS.Stdout, gridcheckOS.Stderr, gridcheckFiles
		if _ = child.Run(); child.ProcessState == nil {
			return
		}
		status := child.ProcessState.Sys().(gridcheckSyscall.WaitStatus)
		peak := child.ProcessState.SysUsage().(*gridcheckSyscall.Rusage).Maxrss
		gridcheckFmt.Fprintln(gridcheckFiles[1], uint32(status), int64(peak)/unitsPerKB)
	}
}
