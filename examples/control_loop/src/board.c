#include "board.h"

/* Addresses and bits are those of ST's reference manual RM0410 and of the Armv7-M architecture. */
#define RCC_CR REGISTER(0x40023800)
#define RCC_PLLCFGR REGISTER(0x40023804)
#define RCC_CFGR REGISTER(0x40023808)
#define RCC_AHB1ENR REGISTER(0x40023830)
#define RCC_APB1ENR REGISTER(0x40023840)
#define PWR_CR1 REGISTER(0x40007000)
#define PWR_CSR1 REGISTER(0x40007004)
#define FLASH_ACR REGISTER(0x40023C00)
#define GPIOD_MODER REGISTER(0x40020C00)
#define GPIOD_BSRR REGISTER(0x40020C18)
#define GPIOD_AFRH REGISTER(0x40020C24)
#define USART3_CR1 REGISTER(0x40004800)
#define USART3_BRR REGISTER(0x4000480C)
#define USART3_ISR REGISTER(0x4000481C)
#define USART3_TDR REGISTER(0x40004828)
#define EXTI_PR REGISTER(0x40013C14)
#define SCB_CCR REGISTER(0xE000ED14)
#define SCB_ICIALLU REGISTER(0xE000EF50)
#define SCB_DCISW REGISTER(0xE000EF60)
#define DEMCR REGISTER(0xE000EDFC)
#define DWT_CTRL REGISTER(0xE0001000)
#define DWT_LAR REGISTER(0xE0001FB0)

/* Sets bits, then waits for those that acknowledge it. */
static void enable(volatile uint32_t *control, uint32_t bits, volatile uint32_t *status, uint32_t ready) {
    *control |= bits;
    while ((*status & ready) != ready) {}
}

static void start_clock(void) {
    enable(&RCC_APB1ENR, 1u << 28, &RCC_APB1ENR, 1u << 28); /* PWR, which resets to voltage scale 1 */
    RCC_CR |= 1u << 18;                                     /* HSE is the ST-LINK's 8 MHz, not a crystal */
    enable(&RCC_CR, 1u << 16, &RCC_CR, 1u << 17);
    RCC_PLLCFGR = 0x29403604; /* 8 MHz / 4 * 216 / 2 */
    enable(&RCC_CR, 1u << 24, &RCC_CR, 1u << 25);
    enable(&PWR_CR1, 1u << 16, &PWR_CSR1, 1u << 16); /* over-drive, in two steps */
    enable(&PWR_CR1, 1u << 17, &PWR_CSR1, 1u << 17);
    enable(&FLASH_ACR, 7, &FLASH_ACR, 7); /* wait states */
    RCC_CFGR = 0x9400;                    /* APB1 at 54 MHz, APB2 at 108 */
    enable(&RCC_CFGR, 2, &RCC_CFGR, 8);
}

static void start_caches(void) {
    SCB_ICIALLU = 0;
    for (uint32_t line = 0; line < 4 * 128; line++) SCB_DCISW = line % 4 << 30 | line / 4 << 5;
    SYNCHRONISE();
    SCB_CCR |= 3u << 16;
    SYNCHRONISE();
}

static void start_serial(void) {
    enable(&RCC_AHB1ENR, 1u << 3, &RCC_AHB1ENR, 1u << 3);
    enable(&RCC_APB1ENR, 1u << 18, &RCC_APB1ENR, 1u << 18);
    GPIOD_AFRH |= 7; /* PD8 is TX */
    GPIOD_MODER |= 2u << 16;
    USART3_BRR = (54000000 + 115200 / 2) / 115200;
    USART3_CR1 = 1u << 3 | 1u;
}

void board_start(void) {
    start_clock();
    start_caches();
    start_serial();
    DEMCR |= 1u << 24;
    DWT_LAR = 0xC5ACCE55;
    DWT_CTRL |= 1;
}

static void put(char character) {
    while (!(USART3_ISR & 1u << 7)) {}
    USART3_TDR = (uint8_t)character;
}

void board_print(const char *text) {
    while (*text) put(*text++);
}

void board_print_number(uint32_t number, uint32_t base) {
    if (number >= base) board_print_number(number / base, base);
    put("0123456789abcdef"[number % base]);
}

/* Would cut the motor's enable pin. It never runs in a benchmark, so no profile shows how much it matters. */
void overcurrent_handler(void) {
    GPIOD_BSRR = 1u << 16;
    EXTI_PR = 1;
}
