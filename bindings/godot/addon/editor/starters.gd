## Adds a working camera for the hero: a third-person one in 3D, and a platformer's in 2D.
@tool
extends EditorContextMenuPlugin

var root: Node
var undo: EditorUndoRedoManager


func _popup_menu(paths: PackedStringArray) -> void:
	var hero := EditorInterface.get_edited_scene_root().get_node_or_null(paths[0]) if paths.size() == 1 else null
	if (hero is Node3D or hero is Node2D) and not hero.get_class().begins_with("Orbital"):
		add_context_menu_item("Add %s Camera" % ("Third-Person" if hero is Node3D else "Platformer"), add_camera)


func add_camera(selected: Array) -> void:
	var hero: Node = selected[0] if selected.size() == 1 else null
	if not (hero is Node3D or hero is Node2D):
		EditorInterface.get_editor_toaster().push_toast("First select the node that the camera should follow.")
		return
	root = EditorInterface.get_edited_scene_root()
	undo = EditorInterface.get_editor_undo_redo()
	undo.create_action("Add Orbital Camera", UndoRedo.MERGE_DISABLE, root, true)
	var kind := "3D" if hero is Node3D else "2D"
	var director := first_of("OrbitalDirector" + kind)
	if not director:
		var real := first_of("Camera" + kind)
		director = add(real if real else add(root, "Camera" + kind), "OrbitalDirector" + kind)
	var camera := add(root, "OrbitalCamera" + kind, {target = hero, priority = 1})
	if hero is Node3D:
		add(camera, "OrbitalThirdPerson", {offset = Vector3.UP * head_height(hero), pitch = deg_to_rad(15)})
		add(camera, "OrbitalCollision")
		if not director.get_script():
			undo.add_do_method(director, "set_script", load("res://addons/orbital/mouse_look.gd"))
			undo.add_undo_method(director, "set_script", null)
	else:
		add(camera, "OrbitalPositionComposer", {dead_zone = Vector2(0.1, 0.3), look_ahead = Vector2(0.3, 0)})
		var tiles := tiles_around(hero)
		if tiles:
			add(camera, "OrbitalConfiner", {rooms = [tiles]})
	undo.commit_action()
	EditorInterface.get_selection().clear()
	EditorInterface.get_selection().add_node(camera)


## Only the scene's own nodes count, since a child that is added to another's would be hidden.
func first_of(type: String) -> Node:
	for node: Node in root.find_children("*", type):
		if node.owner == root:
			return node
	return null


func add(parent: Node, type: String, properties: Dictionary = {}) -> Node:
	var node: Node = ClassDB.instantiate(type)
	node.name = type
	for key: String in properties:
		node.set(key, properties[key])
	undo.add_do_method(parent, "add_child", node, true)
	undo.add_do_method(node, "set_owner", root)
	undo.add_do_reference(node)
	undo.add_undo_method(parent, "remove_child", node)
	return node


## A little below the top of his collision shapes.
func head_height(hero: Node3D) -> float:
	var height := 0.0
	for child: Node in hero.get_children():
		var solid := child as CollisionShape3D
		if solid and solid.shape:
			var bounds := solid.transform * solid.shape.get_debug_mesh().get_aabb()
			height = maxf(height, bounds.end.y - 0.15 * bounds.size.y)
	return height


## The largest layer that he stands within.
func tiles_around(hero: Node2D) -> TileMapLayer:
	var found: TileMapLayer
	for layer: TileMapLayer in root.find_children("*", "TileMapLayer"):
		var used := layer.get_used_rect()
		var holds := layer.tile_set and used.has_point(layer.local_to_map(layer.to_local(hero.global_position)))
		if holds and (not found or used.get_area() > found.get_used_rect().get_area()):
			found = layer
	return found
