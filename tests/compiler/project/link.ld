MEMORY {
    FLASH : ORIGIN = 0x08000000, LENGTH = 2M
    RAM : ORIGIN = 0x20000000, LENGTH = 64K
}
ENTRY(reset)
stack_top = ORIGIN(RAM) + LENGTH(RAM);
SECTIONS {
    .vectors : { KEEP(*(.vectors)) } > FLASH
    .text : { *(.text*) *(.rodata*) } > FLASH
    .bss (NOLOAD) : ALIGN(4) { bss_start = .; *(.bss*) . = ALIGN(4); bss_end = .; } > RAM
    /DISCARD/ : { *(.ARM.exidx*) }
    ASSERT(SIZEOF(.bss) <= 288, "there is no RAM to spare")
}
