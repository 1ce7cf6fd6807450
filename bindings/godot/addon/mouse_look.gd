extends OrbitalDirector3D

func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseMotion:
		turn(-event.screen_relative.x * 0.005, event.screen_relative.y * 0.005)
	elif event is InputEventMouseButton:
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
	elif event.is_action_pressed("ui_cancel"):
		Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
