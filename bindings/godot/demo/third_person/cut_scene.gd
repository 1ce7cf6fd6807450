extends OrbitalDirector3D


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("cut_scene"):
		if is_playing_shot():
			stop_shot()
		else:
			play_shot("res://third_person/tower.json")
