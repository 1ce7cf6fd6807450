extends OrbitalShake


func _on_hero_landed_hard() -> void:
	add_impulse(1.0, 0.4)
