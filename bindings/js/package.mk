# Run by build.sh. Three modules, so that a program downloads only the part that it imports.
#
# A module exports whichever functions of Orbital and of c/glue.c its TypeScript names. Under
# WebAssembly's C ABI a struct is passed by address, and one that is returned is a first argument.
root := ../..
modules := viewer core world
viewer_callers := viewer
core_callers := core blend camera orbit director
world_callers := world world-module world-node world-fields mesh triangles \
    shot shot-file shot-tables
common_callers := wasm settings view handle

# The stack lies first in memory, so an overflow would trap instead of running into data.
stack_bytes := 65536
build/wasm/world.wasm build/wasm/playground.wasm: stack_bytes := 1048576

# No -mbulk-memory: V8 leaves WebAssembly for each memory.copy, and these copies are small.
# No -O either: clang would run any wasm-opt on the PATH after linking, and Debian's fails.
clang := clang --target=wasm32-wasi --sysroot=/usr -msimd128 -mnontrapping-fptoint
private_includes := -I$(root)/src -isystem build/jansson/src -isystem build/wasm
objects = $(patsubst $(root)/%.c,build/wasm/%.o,$(sort $(shell find $(1:%=$(root)/src/%) -name '*.c')))
library := $(call objects,math reflect motion blend view rigs viewer director)
shot_library := $(library) $(call objects,mesh world review export shot) \
    $(patsubst build/jansson/src/%.c,build/wasm/jansson/%.o,$(wildcard build/jansson/src/*.c))
world_library := $(shot_library)
core_library := $(library)
# Pages wait for the viewer's module, so it has a copy of the library that is compiled for size.
viewer_library := $(library:build/wasm/src/%=build/wasm/small/%) build/wasm/c/heap.o build/wasm/c/copy.o
# What runs on every frame gives up less speed for it.
small := -Oz
build/wasm/small/viewer/viewer.o build/wasm/small/viewer/input.o: small := -Os
generated := $(modules:%=src/generated/%.ts) src/generated/components.ts

.DELETE_ON_ERROR:
.SECONDARY:
.SECONDEXPANSION:

all: dist/index.js LICENSE LICENSE-third-party

include playground/page.mk

# Comments stay in the types, where editors show them, and out of what browsers download. Files that
# are always used together are joined, which gzips better. The index only re-exports these parts, so
# a bundler can leave out any of them. No part needs the bare imports, of which bundlers would warn.
parts := three three-compat blend camera director error mesh orbit shot shot-file shot-tables viewer world
esbuild := node_modules/.bin/esbuild --outdir=dist --format=esm --target=es2022 --log-level=warning \
    --minify
dist/index.js: $(wildcard src/*.ts) $(generated) src/tsconfig.json tsconfig.json
	rm -rf dist
	node_modules/.bin/tsc --project src --emitDeclarationOnly
	$(esbuild) $(parts:%=src/%.ts) --bundle --splitting --external:three
	$(esbuild) src/index.ts
	sed -i -E 's/import"\.\/chunk-[A-Z0-9]+\.js";//g' dist/*.js

src/generated/components.ts: build/wasm/world.wasm describe-components.js
	mkdir -p $(@D)
	node describe-components.js $< >$@

src/generated/%.ts: build/wasm/%.wasm embed.js
	mkdir -p $(@D)
	node embed.js $< >$@

callers = $(patsubst %,src/%.ts,$($*_callers) $(common_callers))
build/wasm/%.wasm: build/wasm/c/glue.o $$($$*_library) $$(callers) build/wasm/imports
	$(clang) -mexec-model=reactor -Wl,--strip-all,--stack-first,-z,stack-size=$(stack_bytes) \
	    -Wl,--compress-relocations,--allow-undefined-file=build/wasm/imports \
	    $$(grep -ohE '\bc\.(orb_\w+|web_\w+|malloc|free)' $(callers) | sort -u | sed 's/^c\./-Wl,--export=/') \
	    $(filter %.o,$^) -o $@

build/wasm/imports: c/glue.c c/playground.c
	mkdir -p $(@D)
	grep -ohE '\bjs_\w+' $^ | sort -u >$@

define compile
mkdir -p $(@D)
$(clang) -O2 -std=c11 -MMD -MP -I$(root)/include $(1) -c $< -o $@
endef
# The compiler would otherwise turn the body of heap.c's calloc into a call to calloc.
build/wasm/c/%.o: c/%.c package.mk
	$(call compile,-Wall -Wextra -fno-unroll-loops -fno-builtin-malloc)
build/wasm/src/%.o: $(root)/src/%.c package.mk build/wasm/jansson_config.h
	$(call compile,$(private_includes))
build/wasm/small/%.o: $(root)/src/%.c package.mk build/wasm/jansson_config.h
	$(call compile,$(private_includes) $(small) -flto)
build/wasm/jansson/%.o: build/jansson/src/%.c package.mk build/wasm/jansson_config.h
	$(call compile,$(private_includes) -w -Os -DNDEBUG -DHAVE_CONFIG_H)

build/wasm/jansson_config.h: build/jansson/src/jansson_config.h.in package.mk
	mkdir -p $(@D)
	echo '#define HAVE_STDINT_H 1' >$(@D)/jansson_private_config.h
	sed 's/@json_inline@/inline/; s/@json_have_long_long@/1/; s/@[a-z_]*@/0/' $< >$@

LICENSE: $(root)/LICENSE
	cp $< $@

LICENSE-third-party: build/jansson/LICENSE $(wildcard /usr/share/doc/wasi-libc/copyright)
	{ echo 'The WebAssembly in this package includes Jansson, and parts of wasi-libc.'; \
	  printf '\n== Jansson\n\n'; cat $<; \
	  printf '\n== wasi-libc\n\n'; cat $(word 2,$^) /dev/null; } >$@

-include $(shell find build/wasm -name '*.d' 2>/dev/null)
