## Times 200 damped, aiming cameras beside 200 nodes that follow and look in two lines of GDScript.
##
## The kinds take turns in one run. A figure is the median of a kind's turns, in the main thread's
## CPU time as Linux counts it, less that of frames in which only the targets move.
extends Node

const COUNT := 200
const TURNS := 31
const FRAMES := 150
const OFFSET := Vector3(0, 2, 5)


class Follower:
	extends Node3D
	var target: Node3D

	func _process(delta: float) -> void:
		global_position = global_position.lerp(target.global_position + OFFSET, 5 * delta)
		look_at(target.global_position)


func _ready() -> void:
	var kinds := {none = Node.new(), script = Node.new(), orbital = Node.new()}
	var targets: Array[Node3D]
	for i in COUNT:
		targets.append(Node3D.new())
		add_child(targets[i])
		var follower := Follower.new()
		follower.target = targets[i]
		kinds.script.add_child(follower)
		kinds.orbital.add_child(make_camera(targets[i]))
	var real := Camera3D.new()
	real.add_child(OrbitalDirector3D.new())
	kinds.orbital.add_child(real)
	var times := {}
	for kind: String in kinds:
		kinds[kind].process_mode = Node.PROCESS_MODE_DISABLED
		add_child(kinds[kind])
		times[kind] = []

	for turn in TURNS:
		for kind: String in kinds:
			kinds[kind].process_mode = Node.PROCESS_MODE_INHERIT
			var start := cpu_microseconds()
			for frame in FRAMES:
				var angle := Engine.get_process_frames() / 60.0
				for i in COUNT:
					targets[i].position = Vector3(i + 3 * sin(angle + i), 0, 3 * cos(angle + i))
				await get_tree().process_frame
			times[kind].append(cpu_microseconds() - start)
			if kind != "none" and not all_follow(kinds[kind], targets):
				push_error("The cameras of the kind '%s' did not follow their targets." % kind)
				get_tree().quit(1)
				return
			kinds[kind].process_mode = Node.PROCESS_MODE_DISABLED

	var each := {}
	for kind: String in kinds:
		times[kind].sort()
		each[kind] = (times[kind][TURNS >> 1] - times.none[TURNS >> 1]) / (COUNT * FRAMES)
	print("Microseconds a camera: GDScript %.2f, Orbital %.2f, which is %.2f times as fast." % [
		each.script, each.orbital, each.script / each.orbital
	])
	get_tree().quit()


## Whether every node stands within its lag of its place, and faces its target.
func all_follow(parent: Node, targets: Array[Node3D]) -> bool:
	for i in COUNT:
		var camera: Node3D = parent.get_child(i)
		var arm := camera.global_position - targets[i].global_position
		if arm.distance_to(OFFSET) > 0.7 or camera.global_basis.z.angle_to(arm) > 1e-3:
			return false
	return true


func cpu_microseconds() -> float:
	OS.delay_usec(1)  # Linux brings the count up to date only at a tick, or when the thread sleeps
	return FileAccess.open("/proc/self/schedstat", FileAccess.READ).get_line().get_slice(" ", 0).to_float() / 1000


func make_camera(target: Node3D) -> Node:
	var follow := OrbitalFollowRig.new()
	follow.target = target
	follow.offset = OFFSET
	follow.halflife = 0.14
	var aim := OrbitalLookAt.new()
	aim.target = target
	var camera := OrbitalCamera3D.new()
	camera.add_child(follow)
	camera.add_child(aim)
	return camera
