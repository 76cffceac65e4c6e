/* Registers, start-up and printing for the simulator's test programs. */
#include <stdint.h>

#define REG(address) (*(volatile uint32_t *)(address))
#define RCC_CR REG(0x40023800)
#define RCC_PLLCFGR REG(0x40023804)
#define RCC_CFGR REG(0x40023808)
#define RCC_AHB1ENR REG(0x40023830)
#define RCC_AHB2ENR REG(0x40023834)
#define RCC_APB1ENR REG(0x40023840)
#define RCC_APB2ENR REG(0x40023844)
#define RCC_DCKCFGR2 REG(0x40023890)
#define PWR_CR1 REG(0x40007000)
#define FLASH_ACR REG(0x40023C00)
#define FLASH_KEYR REG(0x40023C04)
#define FLASH_SR REG(0x40023C0C)
#define FLASH_CR REG(0x40023C10)
#define GPIOD_MODER REG(0x40020C00)
#define GPIOD_AFRH REG(0x40020C24)
#define USART_CR1 REG(0x40004800)
#define USART_BRR REG(0x4000480C)
#define USART_ISR REG(0x4000481C)
#define USART_RDR REG(0x40004824)
#define USART_TDR REG(0x40004828)
#define RNG_CR REG(0x50060800)
#define RNG_SR REG(0x50060804)
#define RNG_DR REG(0x50060808)
#define DWT_CTRL REG(0xE0001000)
#define CYCCNT REG(0xE0001004)
#define DWT_LAR REG(0xE0001FB0)
#define SYST_CSR REG(0xE000E010)
#define SYST_RVR REG(0xE000E014)
#define SYST_CVR REG(0xE000E018)
#define NVIC_ISER(n) REG(0xE000E100 + 4 * (n))
#define NVIC_ISPR(n) REG(0xE000E200 + 4 * (n))
#define NVIC_IPR(irq) (*(volatile uint8_t *)(0xE000E400 + (irq)))
#define ICSR REG(0xE000ED04)
#define AIRCR REG(0xE000ED0C)
#define SCR REG(0xE000ED10)
#define SHCSR REG(0xE000ED24)
#define CFSR REG(0xE000ED28)
#define HFSR REG(0xE000ED2C)
#define BFAR REG(0xE000ED38)
#define CPACR REG(0xE000ED88)
#define MPU_CTRL REG(0xE000ED94)
#define MPU_RBAR REG(0xE000ED9C)
#define MPU_RASR REG(0xE000EDA0)
#define DEMCR REG(0xE000EDFC)

#define ASM(text) __asm__ volatile(text ::: "r0", "r1", "r2", "r3", "memory")
#define PLL_216 0x29403604u
#define PLL_168 0x27402A04u
#define APB_SLOW 0x9400u

void unexpected(void) {
    for (;;) {
    }
}

void on_hard_fault(void), on_bus_fault(void), on_svc(void), on_pendsv(void), on_systick(void);
void on_irq0(void), on_irq1(void), on_tim2(void), on_usart(void);

void program(void);
extern uint32_t bss_start[], bss_end[];

void reset(void) {
    for (volatile uint32_t *word = bss_start; word < bss_end; word++) {
        *word = 0;
    }
    program();
    for (;;) {
    }
}

__attribute__((section(".vectors"), used)) static void (*const vectors[])(void) = {
    (void (*)(void))0x20020000, reset,
    [3] = on_hard_fault, [5] = on_bus_fault, [11] = on_svc, [14] = on_pendsv, [15] = on_systick,
    [16] = on_irq0, [17] = on_irq1, [16 + 28] = on_tim2, [16 + 39] = on_usart,
};

void start_uart(void) {
    RCC_DCKCFGR2 = 2 << 4;
    RCC_AHB1ENR |= 1 << 3;
    RCC_APB1ENR |= 1 << 18;
    GPIOD_AFRH = 0x77;
    GPIOD_MODER = 0xA << 16;
    USART_BRR = 139;
    USART_CR1 = 0xD;
}

void put(char byte) {
    while (!(USART_ISR & 1 << 7)) {
    }
    USART_TDR = (uint8_t)byte;
}

char get(void) {
    while (!(USART_ISR & 1 << 5)) {
    }
    return (char)USART_RDR;
}

void show(uint32_t value) {
    for (int shift = 28; shift >= 0; shift -= 4) {
        put("0123456789abcdef"[value >> shift & 15]);
    }
    put('\n');
}

void start_pll(uint32_t settings) {
    RCC_APB1ENR |= 1 << 28;
    RCC_CR |= 1 << 18;
    RCC_CR |= 1 << 16;
    RCC_PLLCFGR = settings;
    RCC_CR |= 1 << 24;
}

void start_overdrive(void) {
    PWR_CR1 |= 1 << 16;
    PWR_CR1 |= 1 << 17;
}

void switch_to_pll(uint32_t wait_states, uint32_t dividers) {
    FLASH_ACR = wait_states;
    RCC_CFGR = dividers | 2;
}

void full_speed(void) {
    start_pll(PLL_216);
    start_overdrive();
    switch_to_pll(7, APB_SLOW);
}

void start_counter(void) {
    DEMCR |= 1 << 24;
    DWT_LAR = 0xC5ACCE55;
    DWT_CTRL |= 1;
}

void start_fpu(void) {
    CPACR |= 0xF << 20;
    ASM("dsb; isb");
}

void start_systick(uint32_t period) {
    SYST_RVR = period - 1;
    SYST_CVR = 0;
    SYST_CSR = 7;
}

void work(uint32_t rounds) {
    for (volatile uint32_t i = 0; i < rounds; i++) {
    }
}
