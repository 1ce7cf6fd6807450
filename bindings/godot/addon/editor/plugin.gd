## The add-on's part of the editor: outlines, the viewfinder, and the actions that add a camera.
@tool
extends EditorPlugin

const Outlines := preload("outlines.gd")
const Viewfinder := preload("viewfinder.gd")
const Starters := preload("starters.gd")
var outlines := Outlines.new()
var viewfinder := Viewfinder.new()
var starters := Starters.new()
var dock := EditorDock.new()
var parts: Array[Node]  ## the cameras and components of the edited scene
var is_stale := true
var help_steps := 3  ## Godot reads its cache of help pages, and then may have to write a new one


func _enter_tree() -> void:
	add_child(outlines)
	wait_for_help()
	dock.title = "Viewfinder"
	dock.layout_key = "OrbitalViewfinder"
	dock.default_slot = EditorDock.DOCK_SLOT_LEFT_BR
	dock.available_layouts = EditorDock.DOCK_LAYOUT_ALL
	dock.add_child(viewfinder)
	add_dock(dock)
	viewfinder.add_requested.connect(func() -> void: starters.add_camera(EditorInterface.get_selection().get_selected_nodes()))
	add_context_menu_plugin(EditorContextMenuPlugin.CONTEXT_SLOT_SCENE_TREE, starters)
	set_force_draw_over_forwarding_enabled()
	EditorInterface.get_selection().selection_changed.connect(note_selection)
	get_tree().node_added.connect(note_change)
	get_tree().node_removed.connect(note_change)


func _exit_tree() -> void:
	remove_context_menu_plugin(starters)
	remove_dock(dock)
	dock.free()


func note_selection() -> void:
	if selected_camera() and dock.is_inside_tree():
		dock.make_visible()


func note_change(node: Node) -> void:
	is_stale = is_stale or node.has_method("get_outline")


## Godot writes the help for extensions on a thread. If `--import` ends before that has, Godot
## aborts (https://github.com/godotengine/godot/issues/111048). Any use of the help waits for it.
func wait_for_help() -> void:
	if DisplayServer.get_name() == "headless" and help_steps > 0:
		help_steps -= 1
		EditorInterface.get_script_editor().clear_docs_from_script(get_script())


func _process(_delta: float) -> void:
	wait_for_help()
	if is_stale:
		is_stale = false
		var root := EditorInterface.get_edited_scene_root()
		parts = root.get_parent().find_children("*", "", true, false) if root else ([] as Array[Node])
		parts = parts.filter(func(node: Node) -> bool: return node.get_class().begins_with("Orbital") and node.has_method("get_outline"))
	if outlines.update(parts):
		update_overlays()
	viewfinder.show_camera(selected_camera() if selected_camera() else live_camera())


func _forward_canvas_force_draw_over_viewport(overlay: Control) -> void:
	outlines.draw_2d(overlay)


## The one that is selected, or whose component is.
func selected_camera() -> Node:
	for node: Node in EditorInterface.get_selection().get_selected_nodes():
		for each: Node in [node, node.get_parent()]:
			if each is OrbitalCamera3D or each is OrbitalCamera2D:
				return each
	return null


func live_camera() -> Node:
	for node: Node in parts:
		if (node is OrbitalCamera3D or node is OrbitalCamera2D) and node.call("is_live"):
			return node
	return null
