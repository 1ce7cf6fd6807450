extends CanvasLayer

@export_file("*.tscn") var other_scene: String


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("other_scene"):
		get_tree().change_scene_to_file(other_scene)
