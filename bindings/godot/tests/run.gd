## Runs each test in the files named after `--`, and exits with 1 if any fails.
extends SceneTree


class Listener:
	extends Logger
	var messages: Array[String]

	func _log_error(_function, _file, _line, code, rationale, _notify, _type, _backtraces) -> void:
		messages.append(code + rationale)


func _initialize() -> void:
	var listener := Listener.new()
	OS.add_logger(listener)
	root.size = Vector2i(960, 540)
	var failed := 0
	for file in OS.get_cmdline_user_args():
		var script: GDScript = load("res://tests/%s.gd" % file)
		if not script or not script.can_instantiate():
			failed += 1
			continue
		for method in script.get_script_method_list():
			if method.name.begins_with("test_"):
				failed += 0 if await passes(script.new(), method.name, listener.messages) else 1
	OS.remove_logger(listener)
	quit(1 if failed else 0)


func passes(case: RefCounted, test: String, messages: Array[String]) -> bool:
	await process_frame
	physics_interpolation = false
	case.tree = self
	case.messages = messages
	case.scene = Node.new()
	root.add_child(case.scene, true)
	await case.call(test)
	case.scene.free()
	var faults: Array = case.failures + messages
	messages.clear()
	print("ok   " if faults.is_empty() else "FAIL ", test)
	for fault: String in faults.slice(0, 8):
		print("       ", fault)
	return faults.is_empty()
