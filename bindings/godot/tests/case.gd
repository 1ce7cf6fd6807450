## What the tests have in common. Each test gets an empty `scene`.
extends RefCounted

var tree: SceneTree
var scene: Node
var messages: Array[String]  ## what Godot has printed; a test fails if it leaves any
var failures: Array[String]

var real: Node  ## the Camera3D or Camera2D
var director: Node


func check(holds: bool, what: String) -> void:
	if not holds:
		failures.append(what)


func same(got: Variant, wanted: Variant, what: String) -> void:
	check(got == wanted, "%s: got %s, wanted %s" % [what, got, wanted])


func near(got: Variant, wanted: Variant, what: String, within := 1e-4) -> void:
	var miss: float = absf(got - wanted) if got is float else got.distance_to(wanted)
	check(miss <= within, "%s: got %s, wanted %s" % [what, got, wanted])


## Exactly one message has been printed, and it has these words.
func said(words: String) -> void:
	check(messages.size() == 1 and words in messages[0], "wanted only '%s' in %s" % [words, messages])
	messages.clear()


## Returns at the start of a frame, before the director's step.
func frames(count := 1) -> void:
	for i in count:
		await tree.process_frame


func add(parent: Node, type: StringName, properties := {}) -> Node:
	var node: Node = ClassDB.instantiate(type)
	for key: String in properties:
		node.set(key, properties[key])
	parent.add_child(node, true)
	return node


func add_director(properties := {}, parent := scene, kind := "3D") -> Node:
	real = ClassDB.instantiate("Camera" + kind)
	director = add(real, "OrbitalDirector" + kind, properties)
	parent.add_child(real, true)
	return director


## Where the real 3D camera shows a point, from -1 to 1 with y up.
func on_screen(point: Vector3) -> Vector2:
	var seen: Vector2 = real.unproject_position(point) / real.get_viewport().get_visible_rect().size
	return Vector2(2 * seen.x - 1, 1 - 2 * seen.y)


## Stands 5 m behind its target, and faces it.
func add_follower(target: Node, properties := {}, halflife := 0.0) -> Node:
	var camera := add(scene, "OrbitalCamera3D", properties)
	add(camera, "OrbitalFollowRig", {target = target, offset = Vector3(0, 0, 5), halflife = halflife})
	add(camera, "OrbitalLookAt", {target = target})
	return camera


func add_shape(parent: Node, at: Vector3, size: Vector3) -> Node:
	var box := BoxShape3D.new()
	box.size = size
	return add(parent, "CollisionShape3D", {shape = box, position = at})


func add_rect(parent: Node, rect: Rect2) -> Node:
	var shape := RectangleShape2D.new()
	shape.size = rect.size
	return add(parent, "CollisionShape2D", {shape = shape, position = rect.get_center()})
